#include <cuda_fp16.h>

#include <cstddef>

#include "grid.cuh"

constexpr unsigned block_size = 256;

__global__ void add_scaled_kernel(half scale, const half* x, half* y, std::size_t n) {
  // TODO: Load, compute and store a half2 in each thread.
  const std::size_t i = std::size_t{blockIdx.x} * blockDim.x + threadIdx.x;
  if (i < n) y[i] = __hfma(scale, x[i], y[i]);
}

// x and y are in device memory.
void add_scaled(half scale, const half* x, half* y, std::size_t n) {
  if (n == 0) return;
  add_scaled_kernel<<<blocks_for(n, block_size), block_size>>>(scale, x, y, n);
}
