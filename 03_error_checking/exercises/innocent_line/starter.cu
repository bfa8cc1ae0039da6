#include <cstddef>

#include "cuda_check.cuh"
#include "grid.cuh"

constexpr unsigned block_size = 256;

__global__ void halve(const float* in, float* out, std::size_t n) {
  const std::size_t i = std::size_t{blockIdx.x} * blockDim.x + threadIdx.x;
  if (i < n) out[i] = in[i] / 2;
}

void upload(float* device, const float* host, std::size_t bytes) {
  CUDA_CHECK(cudaMalloc(&device, bytes));
  CUDA_CHECK(cudaMemcpy(device, host, bytes, cudaMemcpyHostToDevice));
}

// in and out point to n floats each, in host memory.
void halve_all(const float* in, float* out, std::size_t n) {
  const std::size_t bytes = n * sizeof(float);
  float* device_in = nullptr;
  upload(device_in, in, bytes);
  float* device_out = nullptr;
  CUDA_CHECK(cudaMalloc(&device_out, bytes));

  halve<<<blocks_for(n, block_size), block_size>>>(device_in, device_out, n);
  CUDA_CHECK(cudaGetLastError());
  // TODO: Find out why this copy reports an illegal memory access, and mend the cause.
  CUDA_CHECK(cudaMemcpy(out, device_out, bytes, cudaMemcpyDeviceToHost));

  CUDA_CHECK(cudaFree(device_in));
  CUDA_CHECK(cudaFree(device_out));
}
