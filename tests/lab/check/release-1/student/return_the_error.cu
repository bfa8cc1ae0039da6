#include <cstddef>

#include "grid.cuh"

constexpr unsigned block_size = 256;

__global__ void square(const float* in, float* out, std::size_t n) {
  const std::size_t i = std::size_t{blockIdx.x} * blockDim.x + threadIdx.x;
  if (i < n) out[i] = in[i] * in[i];
}

// in and out point to n floats each, in host memory.
cudaError_t square_all(const float* in, float* out, std::size_t n) {
  const std::size_t bytes = n * sizeof(float);
  float* device_in = nullptr;
  float* device_out = nullptr;

  // Each step runs only if all before it worked, so the first error is the one that is kept.
  cudaError_t error = cudaMalloc(&device_in, bytes);
  if (error == cudaSuccess) error = cudaMalloc(&device_out, bytes);
  if (error == cudaSuccess) error = cudaMemcpy(device_in, in, bytes, cudaMemcpyHostToDevice);
  if (error == cudaSuccess) {
    square<<<blocks_for(n, block_size), block_size>>>(device_in, device_out, n);
    error = cudaGetLastError();  // a launch returns nothing, so ask
  }
  if (error == cudaSuccess) error = cudaMemcpy(out, device_out, bytes, cudaMemcpyDeviceToHost);

  // There is one way out, and it frees both. Freeing a null pointer does nothing.
  cudaFree(device_in);
  cudaFree(device_out);
  return error;
}
