#include <cstddef>

#include "cuda_check.cuh"
#include "grid.cuh"

constexpr unsigned block_size = 256;

__global__ void amplify(float* samples, std::size_t n) {
  const std::size_t i = std::size_t{blockIdx.x} * blockDim.x + threadIdx.x;
  if (i < n) samples[i] *= 2;
}

// The card can fetch and deliver pinned memory by itself. With pageable memory the CPU has to
// help, and so cudaMemcpyAsync does not return at once.
float* allocate_samples(std::size_t n) {
  float* samples = nullptr;
  CUDA_CHECK(cudaMallocHost(&samples, n * sizeof(float)));
  return samples;
}

void free_samples(float* samples) { CUDA_CHECK(cudaFreeHost(samples)); }

void queue_amplify(float* samples, float* device, std::size_t n, cudaStream_t stream) {
  const std::size_t bytes = n * sizeof(float);
  CUDA_CHECK(cudaMemcpyAsync(device, samples, bytes, cudaMemcpyHostToDevice, stream));
  amplify<<<blocks_for(n, block_size), block_size, 0, stream>>>(device, n);
  CUDA_CHECK(cudaGetLastError());
  CUDA_CHECK(cudaMemcpyAsync(samples, device, bytes, cudaMemcpyDeviceToHost, stream));
}
