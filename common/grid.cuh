// The arithmetic of covering n elements with blocks of threads.
#pragma once

#include <cuda_runtime.h>

#include <cstddef>

// n / divisor, rounded up. Exact for every n: there is no float in it, and no sum to overflow.
__host__ __device__ constexpr std::size_t ceil_div(std::size_t n, std::size_t divisor) {
  return n / divisor + (n % divisor == 0 ? 0 : 1);
}

// The fewest blocks that give each of n elements a thread. A grid holds at most 2^31 - 1 blocks.
constexpr unsigned blocks_for(std::size_t n, unsigned block_size) {
  return static_cast<unsigned>(ceil_div(n, block_size));
}
