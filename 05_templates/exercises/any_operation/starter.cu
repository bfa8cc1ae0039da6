#include <cstddef>

#include "cuda_check.cuh"
#include "grid.cuh"

constexpr unsigned block_size = 256;

// This does one operation, on one pair of types.
__global__ void apply_kernel(const float* in, int* out, std::size_t n, float limit) {
  const std::size_t i = std::size_t{blockIdx.x} * blockDim.x + threadIdx.x;
  if (i < n) out[i] = in[i] > limit ? 1 : 0;
}

// in and out point to n elements each, in device memory.
template <typename In, typename Out, typename Operation>
void apply_to_each(const In* in, Out* out, std::size_t n, const Operation& operation) {
  // TODO: Make the kernel take any operation, and launch it here.
}
