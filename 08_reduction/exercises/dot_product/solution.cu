#include <algorithm>
#include <cstddef>

#include "buffer.cuh"
#include "grid.cuh"

constexpr unsigned block_size = 256;
constexpr unsigned most_blocks = 1024;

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

// Each block has a place of its own for its sum, so it does not matter which finishes first.
__global__ void sum_products(const float* a, const float* b, std::size_t n, float* sums) {
  const std::size_t thread = std::size_t{blockIdx.x} * blockDim.x + threadIdx.x;
  const std::size_t threads = std::size_t{gridDim.x} * blockDim.x;
  float sum = 0;
  for (std::size_t i = thread; i < n; i += threads) sum += a[i] * b[i];
  sum = block_sum(sum);
  if (threadIdx.x == 0) sums[blockIdx.x] = sum;
}

// One block adds those up. It stores the total, so the result need not be zeroed first.
__global__ void sum_blocks(const float* sums, unsigned count, float* result) {
  float total = 0;
  for (unsigned i = threadIdx.x; i < count; i += blockDim.x) total += sums[i];
  total = block_sum(total);
  if (threadIdx.x == 0) *result = total;
}

// a and b point to n floats each and result to one, in device memory.
void dot(const float* a, const float* b, std::size_t n, float* result) {
  // At least one block, because an empty grid is an error, and n = 0 needs its result too.
  const unsigned blocks = std::clamp(blocks_for(n, 16 * block_size), 1U, most_blocks);
  DeviceBuffer<float> sums(blocks);
  sum_products<<<blocks, block_size>>>(a, b, n, sums.data());
  // The end of a kernel is the barrier for the whole grid that a kernel cannot have inside it.
  sum_blocks<<<1, block_size>>>(sums.data(), blocks, result);
  CUDA_CHECK(cudaDeviceSynchronize());  // the kernels need `sums`, which is about to be freed
}
