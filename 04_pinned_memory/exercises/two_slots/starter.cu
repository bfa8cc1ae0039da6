#include <algorithm>
#include <cmath>
#include <cstddef>

#include "cuda_check.cuh"
#include "grid.cuh"

constexpr unsigned block_size = 256;

__global__ void root(float* values, std::size_t n) {
  const std::size_t i = std::size_t{blockIdx.x} * blockDim.x + threadIdx.x;
  if (i < n) values[i] = sqrtf(values[i]);
}

// in and out are pinned. slots points to 2 * chunk_length floats in device memory.
// TODO: Overlap the copies of one chunk with the kernel of another.
void take_roots(const float* in, float* out, std::size_t n, float* slots,
                std::size_t chunk_length) {
  for (std::size_t first = 0; first < n; first += chunk_length) {
    const std::size_t length = std::min(chunk_length, n - first);
    const std::size_t bytes = length * sizeof(float);
    CUDA_CHECK(cudaMemcpy(slots, in + first, bytes, cudaMemcpyHostToDevice));
    root<<<blocks_for(length, block_size), block_size>>>(slots, length);
    CUDA_CHECK(cudaGetLastError());
    CUDA_CHECK(cudaMemcpy(out + first, slots, bytes, cudaMemcpyDeviceToHost));
  }
}
