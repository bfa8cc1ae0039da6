#include <algorithm>
#include <cstddef>

#include "buffer.cuh"
#include "grid.cuh"

constexpr unsigned block_size = 256;

// Every thread of the block must call this. Thread 0 gets the sum of their values.
__device__ float block_sum(float value) {
  __shared__ float partial[block_size];
  partial[threadIdx.x] = value;
  for (unsigned half = block_size / 2; half > 0; half /= 2) {
    __syncthreads();
    if (threadIdx.x < half) partial[threadIdx.x] += partial[threadIdx.x + half];
  }
  return partial[threadIdx.x];
}

// a and b point to n floats each and result to one, in device memory.
void dot(const float* a, const float* b, std::size_t n, float* result) {
  // TODO: Write and launch kernels that set *result to the dot product, with no atomics.
}
