// Counts that Nsight Compute's six columns do not cover.
#include "../recorded/buffers.cuh"

__global__ void sum(const int* in, int* total) {
  __shared__ int block_total;
  if (threadIdx.x == 0) block_total = 0;
  __syncthreads();
  int value = in[thread_index()];
  for (int step = 16; step > 0; step /= 2) value += __shfl_down_sync(~0U, value, step);
  if (threadIdx.x % 32 == 0) atomicAdd(&block_total, value);
  __syncthreads();
  if (threadIdx.x == 0) atomicAdd(total, block_total);
}

// Thread 0 reads 128 elements and thread 1 reads 64.
__global__ void uneven_sums(const int* in, int* totals) {
  if (threadIdx.x > 1) return;
  int total = 0;
  for (unsigned i = 0; i < 128U >> threadIdx.x; ++i) total += in[i];
  totals[threadIdx.x] = total;
}

int main() {
  const Buffer in;
  const Buffer out;
  sum<<<3, 64>>>(in.as<int>(), out.as<int>());
  uneven_sums<<<1, 64>>>(in.as<int>(), out.as<int>());
  return cudaDeviceSynchronize() != cudaSuccess;
}
