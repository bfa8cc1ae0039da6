#include <cstddef>

#include "grid.cuh"

constexpr unsigned block_size = 256;

__global__ void mid_side_kernel(const float* left, const float* right, float* mid, float* side,
                                std::size_t n, float width) {
  const std::size_t i = std::size_t{blockIdx.x} * blockDim.x + threadIdx.x;
  if (i >= n) return;
  // Variables live in registers, which cost no traffic. The compiler cannot keep these two by
  // itself: for all it knows, the store to mid changes left or right.
  const float from_left = left[i];
  const float from_right = right[i];
  mid[i] = (from_left + from_right) / 2;
  side[i] = (from_left - from_right) / 2 * width;
}

// The four arrays hold n floats each, in device memory.
void mid_side(const float* left, const float* right, float* mid, float* side, std::size_t n,
              float width) {
  mid_side_kernel<<<blocks_for(n, block_size), block_size>>>(left, right, mid, side, n, width);
}
