#include <cmath>
#include <cstddef>

#include "cuda_check.cuh"
#include "grid.cuh"

constexpr unsigned block_size = 256;

__global__ void difference_kernel(const float* a, const float* b, float* out, std::size_t n) {
  const std::size_t i = std::size_t{blockIdx.x} * blockDim.x + threadIdx.x;
  if (i < n) out[i] = fabsf(a[i] - b[i]);
}

// a, b and out point to n elements each, in device memory.
template <typename T>
void absolute_difference(const T* a, const T* b, T* out, std::size_t n) {
  // TODO: Make the kernel work for every T, and launch it here.
}
