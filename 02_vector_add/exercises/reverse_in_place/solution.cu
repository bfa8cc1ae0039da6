#include <cstddef>

#include "grid.cuh"

constexpr unsigned block_size = 256;

// Each thread owns a pair of elements that no other touches, so their order cannot matter.
__global__ void reverse_kernel(int* values, std::size_t n) {
  const std::size_t i = std::size_t{blockIdx.x} * blockDim.x + threadIdx.x;
  if (i >= n / 2) return;
  const std::size_t mirror = n - 1 - i;
  const int kept = values[i];
  values[i] = values[mirror];
  values[mirror] = kept;
}

// values points to n ints in device memory.
void reverse(int* values, std::size_t n) {
  const std::size_t pairs = n / 2;  // the middle of an odd length stays where it is
  if (pairs == 0) return;
  reverse_kernel<<<blocks_for(pairs, block_size), block_size>>>(values, n);
}
