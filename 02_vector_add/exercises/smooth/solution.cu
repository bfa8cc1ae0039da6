#include <cstddef>

#include "grid.cuh"

constexpr unsigned block_size = 256;

__global__ void smooth_kernel(const float* in, float* out, std::size_t n) {
  const std::size_t i = std::size_t{blockIdx.x} * blockDim.x + threadIdx.x;
  if (i >= n) return;
  // The guard vouches for i alone, so each neighbour needs a test of its own. Test before you
  // subtract: i is unsigned, and 0 - 1 is not negative but huge.
  const std::size_t left = i > 0 ? i - 1 : i;
  const std::size_t right = i + 1 < n ? i + 1 : i;
  out[i] = (in[left] + in[i] + in[right]) / 3;
}

// in and out point to n floats each, in device memory.
void smooth(const float* in, float* out, std::size_t n) {
  smooth_kernel<<<blocks_for(n, block_size), block_size>>>(in, out, n);
}
