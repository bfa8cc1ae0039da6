#include <cmath>
#include <cstddef>

#include "reduce.cuh"

constexpr unsigned block_size = 128;

// A block for each row.
__global__ void log_softmax_kernel(const float* in, float* out, unsigned columns) {
  const float* x = in + std::size_t{blockIdx.x} * columns;
  float* y = out + std::size_t{blockIdx.x} * columns;

  // TODO: Compute the same results without an infinity, and without the logarithm of 0.
  float sum = 0;
  for (unsigned i = threadIdx.x; i < columns; i += blockDim.x) sum += expf(x[i]);
  sum = block_reduce<Sum>(sum);

  for (unsigned i = threadIdx.x; i < columns; i += blockDim.x) y[i] = logf(expf(x[i]) / sum);
}

// x and y are rows by columns, in device memory.
void log_softmax(const float* x, float* y, unsigned rows, unsigned columns) {
  log_softmax_kernel<<<rows, block_size>>>(x, y, columns);
}
