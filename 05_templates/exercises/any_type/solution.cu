#include <cstddef>

#include "cuda_check.cuh"
#include "grid.cuh"

constexpr unsigned block_size = 256;

// Compare first, then subtract. An unsigned 3 - 5 wraps round instead of going negative, and a
// detour through fabsf or fabs would round away the digits that a float or a double cannot hold.
template <typename T>
__device__ T gap_between(T a, T b) {
  return static_cast<T>(a > b ? a - b : b - a);
}

template <typename T>
__global__ void difference_kernel(const T* a, const T* b, T* out, std::size_t n) {
  const std::size_t i = std::size_t{blockIdx.x} * blockDim.x + threadIdx.x;
  if (i < n) out[i] = gap_between(a[i], b[i]);
}

// a, b and out point to n elements each, in device memory.
template <typename T>
void absolute_difference(const T* a, const T* b, T* out, std::size_t n) {
  difference_kernel<<<blocks_for(n, block_size), block_size>>>(a, b, out, n);
  CUDA_CHECK(cudaGetLastError());
}
