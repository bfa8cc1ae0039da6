#include <cstddef>

#include "grid.cuh"

constexpr unsigned block_size = 256;
constexpr unsigned fields = 8;
constexpr unsigned height = 2;
constexpr unsigned speed = 5;

// A struct of arrays: all the particles' field 0, then all their field 1, and so on. Neighbouring
// threads want the same field of neighbouring particles, and now find them in the same sectors.
__device__ std::size_t place(std::size_t i, unsigned field, std::size_t n) { return field * n + i; }

// The two conversions still waste most of each sector on one side, but they run only once.
__global__ void fill_kernel(const float* particles, float* table, std::size_t n) {
  const std::size_t i = std::size_t{blockIdx.x} * blockDim.x + threadIdx.x;
  if (i >= n) return;
  for (unsigned f = 0; f < fields; ++f) table[place(i, f, n)] = particles[i * fields + f];
}

__global__ void read_kernel(const float* table, float* particles, std::size_t n) {
  const std::size_t i = std::size_t{blockIdx.x} * blockDim.x + threadIdx.x;
  if (i >= n) return;
  for (unsigned f = 0; f < fields; ++f) particles[i * fields + f] = table[place(i, f, n)];
}

__global__ void fall_kernel(float* table, std::size_t n, float dt) {
  const std::size_t i = std::size_t{blockIdx.x} * blockDim.x + threadIdx.x;
  if (i < n) table[place(i, height, n)] += table[place(i, speed, n)] * dt;
}

void fill_table(const float* particles, float* table, std::size_t n) {
  fill_kernel<<<blocks_for(n, block_size), block_size>>>(particles, table, n);
}

void fall(float* table, std::size_t n, float dt) {
  fall_kernel<<<blocks_for(n, block_size), block_size>>>(table, n, dt);
}

void read_table(const float* table, float* particles, std::size_t n) {
  read_kernel<<<blocks_for(n, block_size), block_size>>>(table, particles, n);
}
