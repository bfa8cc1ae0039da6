// Triple each element of an int array.
#include <cuda_runtime.h>
#include <cstdio>

#define N 64

__global__ void triple(const int* in, int* out) {
  int t = threadIdx.x;
  out[t] = 3 * in[t];  // <- here: uninitialised_read
}

int main() {
  int a[N], b[N] = {0};
  for (int i = 0; i < N; i++) a[i] = i + 1;
  int *d_a, *d_b;
  cudaMalloc((void**)&d_a, N * sizeof(int));
  cudaMalloc((void**)&d_b, N * sizeof(int));
  cudaMemcpy(d_a, a, N, cudaMemcpyHostToDevice);
  triple<<<1, N>>>(d_a, d_b);
  cudaMemcpy(b, d_b, N * sizeof(int), cudaMemcpyDeviceToHost);
  printf("%d %d %d %d\n", b[0], b[15], b[16], b[N - 1]);
  cudaFree(d_a);
  cudaFree(d_b);
  return 0;
}
