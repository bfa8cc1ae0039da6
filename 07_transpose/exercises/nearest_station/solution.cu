#include <cmath>
#include <cstddef>

#include "grid.cuh"

constexpr unsigned block_size = 256;

__global__ void nearest_kernel(const float* houses, std::size_t n, const float* stations,
                               std::size_t m, float* distances) {
  __shared__ float tile[block_size];
  const std::size_t i = std::size_t{blockIdx.x} * blockDim.x + threadIdx.x;
  // A thread with no house must stay: the others rely on it for its part of each tile.
  const float house = i < n ? houses[i] : 0.0F;
  float best = INFINITY;
  for (std::size_t first = 0; first < m; first += block_size) {
    const std::size_t length = m - first < block_size ? m - first : block_size;
    if (threadIdx.x < length) tile[threadIdx.x] = stations[first + threadIdx.x];
    __syncthreads();  // nobody searches until the tile is whole
    for (unsigned k = 0; k < length; ++k) best = fminf(best, fabsf(tile[k] - house));
    __syncthreads();  // nobody refills it while another thread still searches
  }
  if (i < n) distances[i] = best;
}

// houses and distances hold n floats, and stations m, in device memory.
void nearest(const float* houses, std::size_t n, const float* stations, std::size_t m,
             float* distances) {
  nearest_kernel<<<blocks_for(n, block_size), block_size>>>(houses, n, stations, m, distances);
}
