#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>

#include "cuda_check.cuh"
#include "grid.cuh"

constexpr unsigned block_size = 256;

__global__ void root(float* values, std::size_t n) {
  const std::size_t i = std::size_t{blockIdx.x} * blockDim.x + threadIdx.x;
  if (i < n) values[i] = sqrtf(values[i]);
}

void queue_chunk(const float* in, float* out, std::size_t n, float* slot, cudaStream_t stream) {
  const std::size_t bytes = n * sizeof(float);
  CUDA_CHECK(cudaMemcpyAsync(slot, in, bytes, cudaMemcpyHostToDevice, stream));
  root<<<blocks_for(n, block_size), block_size, 0, stream>>>(slot, n);
  CUDA_CHECK(cudaGetLastError());
  CUDA_CHECK(cudaMemcpyAsync(out, slot, bytes, cudaMemcpyDeviceToHost, stream));
}

// in and out are pinned. slots points to 2 * chunk_length floats in device memory.
void take_roots(const float* in, float* out, std::size_t n, float* slots,
                std::size_t chunk_length) {
  std::array<cudaStream_t, 2> streams{};
  for (cudaStream_t& stream : streams) CUDA_CHECK(cudaStreamCreate(&stream));

  // Each slot belongs to one stream. The stream's own order then keeps a chunk out of the slot
  // until the one before has left it, and nobody has to wait inside the loop.
  for (std::size_t first = 0; first < n; first += chunk_length) {
    const std::size_t turn = first / chunk_length % streams.size();
    const std::size_t length = std::min(chunk_length, n - first);
    queue_chunk(in + first, out + first, length, slots + turn * chunk_length, streams[turn]);
  }

  for (cudaStream_t stream : streams) CUDA_CHECK(cudaStreamSynchronize(stream));
  for (cudaStream_t stream : streams) CUDA_CHECK(cudaStreamDestroy(stream));
}
