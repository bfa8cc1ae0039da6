#include <cstddef>

constexpr unsigned block_size = 256;

__global__ void square_kernel(const float* values, float* squares, std::size_t n) {
  // TODO: Make each thread square one element.
}

// Both pointers are to n floats in device memory.
void square(const float* values, float* squares, std::size_t n) {
  // TODO: Launch enough blocks for all n elements.
  square_kernel<<<1, block_size>>>(values, squares, n);
}
