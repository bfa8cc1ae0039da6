// A __device__ variable needs cudaMemcpyFromSymbol.
#include <cstdio>

__device__ int total;

__global__ void count() { atomicAdd(&total, 1); }

int main() {
  count<<<1, 32>>>();
  cudaDeviceSynchronize();
  printf("%d\n", total);  // <- here: device_pointer
}
