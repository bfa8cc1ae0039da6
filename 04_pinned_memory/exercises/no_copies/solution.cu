#include <cstddef>

#include "cuda_check.cuh"
#include "grid.cuh"

constexpr unsigned block_size = 256;

__global__ void invert_kernel(float* pixels, std::size_t n) {
  const std::size_t i = std::size_t{blockIdx.x} * blockDim.x + threadIdx.x;
  if (i < n) pixels[i] = 1 - pixels[i];
}

// pixels points to n floats in pinned memory.
void invert(float* pixels, std::size_t n) {
  // Pinned memory is mapped into the device's address space, so the kernel can use it as it is.
  invert_kernel<<<blocks_for(n, block_size), block_size>>>(pixels, n);
  CUDA_CHECK(cudaGetLastError());
  // The copy back did a second job: it waited for the kernel. That job still needs doing.
  CUDA_CHECK(cudaDeviceSynchronize());
}
