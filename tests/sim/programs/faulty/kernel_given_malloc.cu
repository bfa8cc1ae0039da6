// Negate every element of an array allocated with malloc.
#include <cuda_runtime.h>
#include <cstdio>
#include <cstdlib>

__global__ void negate(float* x, int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n) x[i] = -x[i];  // <- here: host_pointer
}

int main() {
  int n = 256;
  float* x = (float*)malloc(n * sizeof(float));
  for (int i = 0; i < n; i++) x[i] = (float)i;
  negate<<<2, 128>>>(x, n);
  cudaDeviceSynchronize();
  printf("x[1] = %g, x[255] = %g\n", x[1], x[255]);
  free(x);
  return 0;
}
