#include <cmath>
#include <cstddef>

#include "reduce.cuh"

constexpr unsigned block_size = 128;

// A block for each row.
__global__ void log_softmax_kernel(const float* in, float* out, unsigned columns) {
  const float* x = in + std::size_t{blockIdx.x} * columns;
  float* y = out + std::size_t{blockIdx.x} * columns;

  float largest = -INFINITY;
  for (unsigned i = threadIdx.x; i < columns; i += blockDim.x) largest = fmaxf(largest, x[i]);
  largest = block_reduce<Max>(largest);

  // No term is above 1, and one of them is 1, so the sum neither overflows nor vanishes.
  float sum = 0;
  for (unsigned i = threadIdx.x; i < columns; i += blockDim.x) sum += expf(x[i] - largest);
  const float log_sum = logf(block_reduce<Sum>(sum));

  // The logarithm undoes the numerator's exponential, which could have become 0.
  for (unsigned i = threadIdx.x; i < columns; i += blockDim.x) y[i] = x[i] - largest - log_sum;
}

// x and y are rows by columns, in device memory.
void log_softmax(const float* x, float* y, unsigned rows, unsigned columns) {
  log_softmax_kernel<<<rows, block_size>>>(x, y, columns);
}
