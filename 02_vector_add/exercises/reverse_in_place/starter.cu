#include <cstddef>

#include "grid.cuh"

constexpr unsigned block_size = 256;

// TODO: Make the result the same whichever thread runs first.
__global__ void reverse_kernel(int* values, std::size_t n) {
  const std::size_t i = std::size_t{blockIdx.x} * blockDim.x + threadIdx.x;
  if (i < n) values[i] = values[n - 1 - i];
}

// values points to n ints in device memory.
void reverse(int* values, std::size_t n) {
  if (n == 0) return;
  reverse_kernel<<<blocks_for(n, block_size), block_size>>>(values, n);
}
