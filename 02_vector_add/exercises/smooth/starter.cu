#include <cstddef>

#include "grid.cuh"

constexpr unsigned block_size = 256;

__global__ void smooth_kernel(const float* in, float* out, std::size_t n) {
  // TODO: Average each element with its two neighbours, and read nothing outside the array.
}

// in and out point to n floats each, in device memory.
void smooth(const float* in, float* out, std::size_t n) {
  smooth_kernel<<<blocks_for(n, block_size), block_size>>>(in, out, n);
}
