#include <climits>
#include <cstddef>

#include "cuda_check.cuh"
#include "grid.cuh"

constexpr unsigned block_size = 256;

// The value that changes nothing: max(x, identity) is x for every x, as x + 0 is for a sum.
constexpr int identity = INT_MIN;

__global__ void warmest_kernel(const int* readings, std::size_t n, int* result) {
  __shared__ int partial[block_size];
  const unsigned me = threadIdx.x;
  const std::size_t i = std::size_t{blockIdx.x} * blockDim.x + me;
  partial[me] = i < n ? readings[i] : identity;
  for (unsigned half = block_size / 2; half > 0; half /= 2) {
    __syncthreads();
    if (me < half) partial[me] = max(partial[me], partial[me + half]);
  }
  if (me == 0) atomicMax(result, partial[0]);
}

// readings points to n ints and result to one, in device memory.
void warmest(const int* readings, std::size_t n, int* result) {
  // The result takes part in the maximum too. cudaMemset repeats one byte, and cannot make INT_MIN.
  CUDA_CHECK(cudaMemcpy(result, &identity, sizeof(int), cudaMemcpyHostToDevice));
  warmest_kernel<<<blocks_for(n, block_size), block_size>>>(readings, n, result);
}
