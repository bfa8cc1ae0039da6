// Reduce in one launch: shuffles in a warp, shared memory in a block, and the last block finishes.
#include <cstdio>
#include <numeric>
#include <vector>

__device__ unsigned finished = 0;

__inline__ __device__ int warp_sum(int value) {
#pragma unroll
  for (int offset = warpSize / 2; offset > 0; offset /= 2)
    value += __shfl_down_sync(0xffffffff, value, offset);
  return value;
}

__device__ __forceinline__ int block_sum(int value) {
  static __shared__ int partial[32];
  const int lane = threadIdx.x % warpSize, warp = threadIdx.x / warpSize;
  value = warp_sum(value);
  if (lane == 0) partial[warp] = value;
  __syncthreads();
  value = threadIdx.x < blockDim.x / warpSize ? partial[lane] : 0;
  return warp == 0 ? warp_sum(value) : 0;
}

__global__ void sum(const int* __restrict__ in, int n, int* sums) {
  __shared__ bool is_last;
  int value = 0;
#pragma unroll 4
  for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < n; i += gridDim.x * blockDim.x)
    value += in[i];
  value = block_sum(value);
  if (threadIdx.x == 0) {
    sums[blockIdx.x] = value;
    __threadfence();
    is_last = atomicInc(&finished, gridDim.x) == gridDim.x - 1;
  }
  __syncthreads();
  if (!is_last) return;
  value = block_sum(threadIdx.x < gridDim.x ? sums[threadIdx.x] : 0);
  if (threadIdx.x == 0) {
    sums[0] = value;
    finished = 0;
  }
}

int main() {
  std::vector<int> values(5000);
  std::iota(values.begin(), values.end(), 1);
  int *in, *sums, total;
  cudaMalloc(&in, values.size() * sizeof(int));
  cudaMalloc(&sums, 6 * sizeof(int));
  cudaMemcpy(in, values.data(), values.size() * sizeof(int), cudaMemcpyHostToDevice);
  sum<<<6, 128>>>(in, values.size(), sums);
  cudaMemcpy(&total, sums, sizeof total, cudaMemcpyDeviceToHost);
  printf("%d\n", total);
  cudaFree(in);
  cudaFree(sums);
}
