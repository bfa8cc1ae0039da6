// Fill an array of 1000 ints with the squares of their indices.
#include <cuda_runtime.h>
#include <cstdio>

__global__ void squares(int* out) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  out[i] = i * i;  // <- here: out_of_bounds
}

int main() {
  const int N = 1000;
  int h[N] = {0};
  int* d;
  cudaMalloc(&d, N * sizeof(int));
  squares<<<(N + 255) / 256, 256>>>(d);
  cudaMemcpy(h, d, N * sizeof(int), cudaMemcpyDeviceToHost);
  printf("%d %d %d\n", h[1], h[10], h[N - 1]);
  cudaFree(d);
  return 0;
}
