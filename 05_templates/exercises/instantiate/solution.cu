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

// A template makes no code until it is used, and its users cannot see this file. These lines ask
// for the code here. The kernels follow, because each launcher uses its own.
template void add_to_each(int*, std::size_t, int);
template void add_to_each(float*, std::size_t, float);
template void add_to_each(double*, std::size_t, double);
