#include <cstddef>

constexpr unsigned block_size = 256;

__global__ void saxpy_kernel(float a, const float* x, float* y, std::size_t n) {
  // TODO: Make each thread update one element of y.
}

// x and y point to n floats each, in device memory.
void saxpy(float a, const float* x, float* y, std::size_t n) {
  // TODO: Launch enough blocks for all n elements.
  saxpy_kernel<<<1, block_size>>>(a, x, y, n);
}
