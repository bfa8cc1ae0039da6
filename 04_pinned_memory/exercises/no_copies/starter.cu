#include <cstddef>

#include "cuda_check.cuh"
#include "grid.cuh"

constexpr unsigned block_size = 256;

__global__ void invert_kernel(float* pixels, std::size_t n) {
  const std::size_t i = std::size_t{blockIdx.x} * blockDim.x + threadIdx.x;
  if (i < n) pixels[i] = 1 - pixels[i];
}

// pixels points to n floats in pinned memory.
// TODO: Do the same without any copy.
void invert(float* pixels, std::size_t n) {
  const std::size_t bytes = n * sizeof(float);
  float* device = nullptr;
  CUDA_CHECK(cudaMalloc(&device, bytes));
  CUDA_CHECK(cudaMemcpy(device, pixels, bytes, cudaMemcpyHostToDevice));
  invert_kernel<<<blocks_for(n, block_size), block_size>>>(device, n);
  CUDA_CHECK(cudaGetLastError());
  CUDA_CHECK(cudaMemcpy(pixels, device, bytes, cudaMemcpyDeviceToHost));
  CUDA_CHECK(cudaFree(device));
}
