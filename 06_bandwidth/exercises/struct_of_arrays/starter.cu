#include <cstddef>

#include "grid.cuh"

constexpr unsigned block_size = 256;
constexpr unsigned fields = 8;
constexpr unsigned height = 2;
constexpr unsigned speed = 5;

// TODO: Lay the table out so that a warp in fall_kernel uses all of each sector that it touches.
__global__ void copy_kernel(const float* from, float* to, std::size_t n) {
  const std::size_t i = std::size_t{blockIdx.x} * blockDim.x + threadIdx.x;
  if (i >= n) return;
  for (unsigned f = 0; f < fields; ++f) to[i * fields + f] = from[i * fields + f];
}

__global__ void fall_kernel(float* table, std::size_t n, float dt) {
  const std::size_t i = std::size_t{blockIdx.x} * blockDim.x + threadIdx.x;
  if (i < n) table[i * fields + height] += table[i * fields + speed] * dt;
}

void fill_table(const float* particles, float* table, std::size_t n) {
  copy_kernel<<<blocks_for(n, block_size), block_size>>>(particles, table, n);
}

void fall(float* table, std::size_t n, float dt) {
  fall_kernel<<<blocks_for(n, block_size), block_size>>>(table, n, dt);
}

void read_table(const float* table, float* particles, std::size_t n) {
  copy_kernel<<<blocks_for(n, block_size), block_size>>>(table, particles, n);
}
