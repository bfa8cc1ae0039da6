// Subtract one vector from another.
#include <cuda_runtime.h>
#include <cstdio>

__global__ void subtract(const int* a, const int* b, int* c) {
  c[threadIdx.x] = a[threadIdx.x] - b[threadIdx.x];
}

int main() {
  int a[4] = {10, 20, 30, 40}, b[4] = {1, 2, 3, 4}, c[4] = {0};
  int *d_a, *d_b, *d_c;
  cudaMalloc(&d_a, sizeof(a));
  cudaMalloc(&d_b, sizeof(b));
  cudaMalloc(&d_c, sizeof(c));  // <- here: leak
  cudaMemcpy(d_a, a, sizeof(a), cudaMemcpyHostToDevice);
  cudaMemcpy(d_b, b, sizeof(b), cudaMemcpyHostToDevice);
  subtract<<<1, 4>>>(d_a, d_b, d_c);
  cudaMemcpy(c, d_c, sizeof(c), cudaMemcpyDeviceToHost);
  printf("%d %d %d %d\n", c[0], c[1], c[2], c[3]);
  cudaFree(d_a);
  cudaFree(d_b);
  return 0;
}
