#include <cstddef>

#include "cuda_check.cuh"
#include "grid.cuh"

constexpr unsigned block_size = 256;

template <typename T>
__global__ void add_kernel(T* values, std::size_t n, T amount) {
  const std::size_t i = std::size_t{blockIdx.x} * blockDim.x + threadIdx.x;
  if (i < n) values[i] += amount;
}

// values points to n elements in device memory.
template <typename T>
void add_to_each(T* values, std::size_t n, T amount) {
  add_kernel<<<blocks_for(n, block_size), block_size>>>(values, n, amount);
  CUDA_CHECK(cudaGetLastError());
}

// TODO: Make the compiler produce add_to_each for int, float and double.
