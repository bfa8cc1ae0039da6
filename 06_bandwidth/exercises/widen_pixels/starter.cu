#include <cstddef>
#include <cstdint>

#include "grid.cuh"

constexpr unsigned block_size = 256;

__global__ void to_floats_kernel(const std::uint8_t* in, float* out, std::size_t n) {
  // TODO: Convert several pixels in each thread, with one load and one store.
}

// in and out hold n elements each, in device memory, and start at a multiple of 256 bytes.
void to_floats(const std::uint8_t* in, float* out, std::size_t n) {
  to_floats_kernel<<<blocks_for(n, block_size), block_size>>>(in, out, n);
}
