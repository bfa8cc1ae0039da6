// Build atomics from atomicCAS, and guard a sum with a lock.
#include <cstdio>

__device__ float largest = -1;
__device__ int mutex = 0;
__device__ int by_block = 0;
__device__ int by_thread = 0;

__device__ void atomic_max(float* address, float value) {
  int* bits = reinterpret_cast<int*>(address);
  int old = *bits, assumed;
  do {
    assumed = old;
    old = atomicCAS(bits, assumed, __float_as_int(fmaxf(value, __int_as_float(assumed))));
  } while (assumed != old);
}

__device__ void add_under_lock(volatile int* total, int amount) {
  while (atomicCAS(&mutex, 0, 1) != 0) {
  }
  __threadfence();
  *total = *total + amount;
  __threadfence();
  atomicExch(&mutex, 0);
}

__global__ void compete() {
  atomic_max(&largest, (blockIdx.x * blockDim.x + threadIdx.x) * 37 % 101);
  if (threadIdx.x == 0) add_under_lock(&by_block, blockIdx.x);
  add_under_lock(&by_thread, 1);
}

int main() {
  float most;
  int blocks, threads;
  compete<<<8, 40>>>();
  cudaMemcpyFromSymbol(&most, largest, sizeof most);
  cudaMemcpyFromSymbol(&blocks, by_block, sizeof blocks);
  cudaMemcpyFromSymbol(&threads, by_thread, sizeof threads);
  printf("%g %d %d\n", most, blocks, threads);
}
