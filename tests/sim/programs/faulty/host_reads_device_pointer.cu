// Generate the first odd numbers on the GPU and print them.
#include <cuda_runtime.h>
#include <cstdio>

__global__ void odds(int* out) { out[threadIdx.x] = 2 * threadIdx.x + 1; }

int main() {
  int* d_out;
  cudaMalloc(&d_out, 16 * sizeof(int));
  odds<<<1, 16>>>(d_out);
  cudaDeviceSynchronize();
  for (int i = 0; i < 4; i++) printf("%d\n", d_out[i]);  // <- here: device_pointer
  cudaFree(d_out);
  return 0;
}
