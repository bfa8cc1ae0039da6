#include <cstddef>

#include "cuda_check.cuh"
#include "grid.cuh"

constexpr unsigned block_size = 256;

__global__ void keep_kernel(const int* values, std::size_t n, int* kept, unsigned* count) {
  const std::size_t i = std::size_t{blockIdx.x} * blockDim.x + threadIdx.x;
  if (i >= n) return;
  const int value = values[i];
  if (value <= 0) return;
  // TODO: Give each value a place that no other thread can get.
  kept[*count] = value;
  atomicAdd(count, 1U);
}

// All three pointers are to device memory, and kept has room for n ints.
void keep_positive(const int* values, std::size_t n, int* kept, unsigned* count) {
  CUDA_CHECK(cudaMemset(count, 0, sizeof(unsigned)));
  keep_kernel<<<blocks_for(n, block_size), block_size>>>(values, n, kept, count);
}
