#include <algorithm>
#include <cstddef>
#include <cstdint>

#include "cuda_check.cuh"
#include "grid.cuh"

constexpr unsigned block_size = 256;
constexpr unsigned levels = 256;

__global__ void histogram_kernel(const std::uint8_t* pixels, std::size_t n, unsigned* bins) {
  // TODO: Count this block's pixels in shared memory, and then add those counts to bins.
}

// pixels points to n bytes and bins to 256 counters, in device memory.
void histogram(const std::uint8_t* pixels, std::size_t n, unsigned* bins) {
  histogram_kernel<<<blocks_for(n, block_size), block_size>>>(pixels, n, bins);
}
