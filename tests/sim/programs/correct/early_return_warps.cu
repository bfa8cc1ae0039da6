// Reverse 64 values in a 128-thread block whose two spare warps return before the barrier.
#include <cuda_runtime.h>
#include <cstdio>

__global__ void reverse(int* v, int n) {
  __shared__ int stash[128];
  int t = threadIdx.x;
  if (t >= n) return;  // n is a multiple of 32, so whole warps leave
  stash[t] = v[t];
  __syncthreads();
  v[t] = stash[n - 1 - t];
}

int main() {
  const int n = 64;
  int h[n], *d;
  for (int i = 0; i < n; i++) h[i] = i;
  cudaMalloc(&d, sizeof(h));
  cudaMemcpy(d, h, sizeof(h), cudaMemcpyHostToDevice);
  reverse<<<1, 128>>>(d, n);
  cudaMemcpy(h, d, sizeof(h), cudaMemcpyDeviceToHost);
  printf("%d %d %d\n", h[0], h[32], h[63]);
  cudaFree(d);
  return 0;
}
