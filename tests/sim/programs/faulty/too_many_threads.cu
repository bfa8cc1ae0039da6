// Add one to each of N elements, using one thread per element.
#include <cuda_runtime.h>
#include <cstdio>

#define N 2000

__global__ void increment(int* v) { v[threadIdx.x] += 1; }

int main() {
  static int v[N];
  int* d_v;
  cudaMalloc(&d_v, sizeof(v));
  cudaMemcpy(d_v, v, sizeof(v), cudaMemcpyHostToDevice);
  increment<<<1, N>>>(d_v);  // <- here: failed_launch
  cudaDeviceSynchronize();
  cudaMemcpy(v, d_v, sizeof(v), cudaMemcpyDeviceToHost);
  printf("v[0] = %d, v[N-1] = %d\n", v[0], v[N - 1]);
  cudaFree(d_v);
  return 0;
}
