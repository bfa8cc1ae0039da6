#include <cmath>
#include <cstddef>

#include "grid.cuh"

constexpr unsigned block_size = 256;

// TODO: Make sure that the tile is whole, and stays so, for as long as any thread searches it.
__global__ void nearest_kernel(const float* houses, std::size_t n, const float* stations,
                               std::size_t m, float* distances) {
  __shared__ float tile[block_size];
  const std::size_t i = std::size_t{blockIdx.x} * blockDim.x + threadIdx.x;
  if (i >= n) return;
  const float house = houses[i];
  float best = INFINITY;
  for (std::size_t first = 0; first < m; first += block_size) {
    const std::size_t length = m - first < block_size ? m - first : block_size;
    if (threadIdx.x < length) tile[threadIdx.x] = stations[first + threadIdx.x];
    __syncthreads();
    for (unsigned k = 0; k < length; ++k) best = fminf(best, fabsf(tile[k] - house));
  }
  distances[i] = best;
}

// houses and distances hold n floats, and stations m, in device memory.
void nearest(const float* houses, std::size_t n, const float* stations, std::size_t m,
             float* distances) {
  nearest_kernel<<<blocks_for(n, block_size), block_size>>>(houses, n, stations, m, distances);
}
