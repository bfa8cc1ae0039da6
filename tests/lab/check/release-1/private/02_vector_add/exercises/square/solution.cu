#include <cstddef>

constexpr unsigned block_size = 256;

__global__ void square_kernel(const float* values, float* squares, std::size_t n) {
  const std::size_t i = std::size_t{blockIdx.x} * blockDim.x + threadIdx.x;
  // Threads come in whole blocks, so a few of them may lie beyond the arrays.
  if (i < n) squares[i] = values[i] * values[i];
}

// Both pointers are to n floats in device memory.
void square(const float* values, float* squares, std::size_t n) {
  const auto blocks = static_cast<unsigned>((n + block_size - 1) / block_size);
  square_kernel<<<blocks, block_size>>>(values, squares, n);
}
