#include <cstddef>

#include "reduce.cuh"

constexpr unsigned block_size = 128;

// A block for each row.
__global__ void moments_kernel(const float* in, float* means, float* variances, unsigned columns) {
  const float* x = in + std::size_t{blockIdx.x} * columns;

  float sum = 0;
  for (unsigned i = threadIdx.x; i < columns; i += blockDim.x) sum += x[i];
  const float mean = block_reduce<Sum>(sum) / columns;

  // Subtract first: the distances are small, so their squares keep the digits that matter.
  float squares = 0;
  for (unsigned i = threadIdx.x; i < columns; i += blockDim.x) {
    const float distance = x[i] - mean;
    squares += distance * distance;
  }
  const float variance = block_reduce<Sum>(squares) / columns;

  if (threadIdx.x == 0) {
    means[blockIdx.x] = mean;
    variances[blockIdx.x] = variance;
  }
}

// x is rows by columns. All three arrays are in device memory.
void row_moments(const float* x, float* means, float* variances, unsigned rows, unsigned columns) {
  moments_kernel<<<rows, block_size>>>(x, means, variances, columns);
}
