// Size a grid with cuda::ceil_div, and keep names that resemble CUDA's own.
#include <cstdio>
#include <cuda/cmath>

__global__ void number(int* cudaArray, int n) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  const int half = n / 2;
  if (i < n) cudaArray[i] = i - half;
}

int main() {
  const int n = 1000;
  int* texture;
  cudaMallocManaged(&texture, n * sizeof(int));
  number<<<cuda::ceil_div(n, 256), 256>>>(texture, n);
  cudaDeviceSynchronize();
  printf("%d %d\n", texture[n - 1], cuda::ceil_div(1024, 256));
  cudaFree(texture);
}
