// Take the square root of 100 numbers.
#include <cuda_runtime.h>
#include <cmath>
#include <cstdio>

__global__ void roots(float* x, int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n) x[i] = sqrtf(x[i]);
}

int main() {
  const int n = 100;
  float x[n];
  for (int i = 0; i < n; ++i) x[i] = float(i * i);
  float* dx;
  cudaMalloc(&dx, sizeof x);
  cudaMemcpy(dx, x, sizeof x, cudaMemcpyHostToDevice);
  int blockSize = 256;
  int numBlocks = (int)ceil(n / blockSize);
  roots<<<numBlocks, blockSize>>>(dx, n);  // <- here: failed_launch
  cudaMemcpy(x, dx, sizeof x, cudaMemcpyDeviceToHost);
  printf("sqrt(81) = %g\n", x[9]);
  cudaFree(dx);
  return 0;
}
