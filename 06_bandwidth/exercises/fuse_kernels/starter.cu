#include <cstddef>

#include "grid.cuh"

constexpr unsigned block_size = 256;

__global__ void half_sum(const float* a, const float* b, float* out, std::size_t n) {
  const std::size_t i = std::size_t{blockIdx.x} * blockDim.x + threadIdx.x;
  if (i < n) out[i] = (a[i] + b[i]) / 2;
}

__global__ void half_difference(const float* a, const float* b, float* out, std::size_t n) {
  const std::size_t i = std::size_t{blockIdx.x} * blockDim.x + threadIdx.x;
  if (i < n) out[i] = (a[i] - b[i]) / 2;
}

__global__ void scale(float* values, std::size_t n, float factor) {
  const std::size_t i = std::size_t{blockIdx.x} * blockDim.x + threadIdx.x;
  if (i < n) values[i] *= factor;
}

// The four arrays hold n floats each, in device memory.
void mid_side(const float* left, const float* right, float* mid, float* side, std::size_t n,
              float width) {
  // TODO: Read each input once, and write each output once.
  const unsigned blocks = blocks_for(n, block_size);
  half_sum<<<blocks, block_size>>>(left, right, mid, n);
  half_difference<<<blocks, block_size>>>(left, right, side, n);
  scale<<<blocks, block_size>>>(side, n, width);
}
