// Download a table of cubes into pinned host memory.
#include <cuda_runtime.h>
#include <cstdio>
#include <cstdlib>

__global__ void cubes(int* out) {
  int i = threadIdx.x;
  out[i] = i * i * i;
}

int main() {
  size_t bytes = 64 * sizeof(int);
  int *pinned, *device;
  cudaMallocHost((void**)&pinned, bytes);
  cudaMalloc((void**)&device, bytes);
  cubes<<<1, 64>>>(device);
  cudaMemcpy(pinned, device, bytes, cudaMemcpyDeviceToHost);
  printf("%d %d %d\n", pinned[2], pinned[3], pinned[10]);
  cudaFree(device);
  free(pinned);  // <- here: bad_free
  return 0;
}
