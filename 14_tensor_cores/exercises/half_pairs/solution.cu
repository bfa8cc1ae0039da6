#include <cuda_fp16.h>

#include <cstddef>

#include "grid.cuh"

constexpr unsigned block_size = 256;

__global__ void add_scaled_kernel(half scale, const half* x, half* y, std::size_t n) {
  const std::size_t i = 2 * (std::size_t{blockIdx.x} * blockDim.x + threadIdx.x);
  if (i + 1 < n) {
    // i is even, so both pairs start at a multiple of 4 bytes.
    const half2 from_x = *reinterpret_cast<const half2*>(x + i);
    half2* in_y = reinterpret_cast<half2*>(y + i);
    *in_y = __hfma2(__half2half2(scale), from_x, *in_y);
  } else if (i < n) {  // the last of an odd number has no partner
    y[i] = __hfma(scale, x[i], y[i]);
  }
}

// x and y are in device memory.
void add_scaled(half scale, const half* x, half* y, std::size_t n) {
  if (n == 0) return;
  add_scaled_kernel<<<blocks_for(n, 2 * block_size), block_size>>>(scale, x, y, n);
}
