#include <cstddef>

__global__ void scale_kernel(float factor, float* values, std::size_t n) {
  const std::size_t first = std::size_t{blockIdx.x} * blockDim.x + threadIdx.x;
  // A step of the whole grid lands on an element that no other thread has. With a shorter one some
  // would be scaled twice, and with a longer one some never.
  const std::size_t stride = std::size_t{gridDim.x} * blockDim.x;
  for (std::size_t i = first; i < n; i += stride) values[i] *= factor;
}

// values points to n floats in device memory.
void scale(float factor, float* values, std::size_t n, unsigned blocks, unsigned block_size) {
  scale_kernel<<<blocks, block_size>>>(factor, values, n);
}
