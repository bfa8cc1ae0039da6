#include <cstddef>

#include "grid.cuh"

constexpr unsigned block_size = 256;

__global__ void square(const float* in, float* out, std::size_t n) {
  const std::size_t i = std::size_t{blockIdx.x} * blockDim.x + threadIdx.x;
  if (i < n) out[i] = in[i] * in[i];
}

// in and out point to n floats each, in host memory.
// TODO: Return the first error, and leak nothing.
cudaError_t square_all(const float* in, float* out, std::size_t n) {
  const std::size_t bytes = n * sizeof(float);
  float* device_in = nullptr;
  float* device_out = nullptr;
  cudaMalloc(&device_in, bytes);
  cudaMalloc(&device_out, bytes);
  cudaMemcpy(device_in, in, bytes, cudaMemcpyHostToDevice);
  square<<<blocks_for(n, block_size), block_size>>>(device_in, device_out, n);
  cudaMemcpy(out, device_out, bytes, cudaMemcpyDeviceToHost);
  cudaFree(device_in);
  cudaFree(device_out);
  return cudaSuccess;
}
