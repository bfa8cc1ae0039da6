#include <cstddef>

#include "reduce.cuh"

constexpr unsigned block_size = 128;

// A block for each row.
__global__ void moments_kernel(const float* in, float* means, float* variances, unsigned columns) {
  const float* x = in + std::size_t{blockIdx.x} * columns;

  // TODO: Find the variance without subtracting two large numbers that are nearly equal.
  float sum = 0;
  float squares = 0;
  for (unsigned i = threadIdx.x; i < columns; i += blockDim.x) {
    sum += x[i];
    squares += x[i] * x[i];
  }
  const float mean = block_reduce<Sum>(sum) / columns;
  const float variance = block_reduce<Sum>(squares) / columns - mean * mean;

  if (threadIdx.x == 0) {
    means[blockIdx.x] = mean;
    variances[blockIdx.x] = variance;
  }
}

// x is rows by columns. All three arrays are in device memory.
void row_moments(const float* x, float* means, float* variances, unsigned rows, unsigned columns) {
  moments_kernel<<<rows, block_size>>>(x, means, variances, columns);
}
