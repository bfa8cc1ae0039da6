// Filter with weights in __constant__ memory and keep results in __device__ variables.
#include <cuda_runtime.h>
#include <cstdio>

__constant__ int weights[3];
__device__ int filtered[30];
__device__ int grand_total = 0;

__global__ void filter(const int* in) {
  int i = threadIdx.x, acc = 0;
  for (int k = 0; k < 3; k++) acc += weights[k] * in[i + k];
  filtered[i] = acc;
  atomicAdd(&grand_total, acc);
}

__global__ void negate_first(int* p) { p[0] = -p[0]; }

int main() {
  int w[3] = {1, 2, 1}, in[32], out[30], total = 0;
  for (int i = 0; i < 32; i++) in[i] = i;
  int *d_in, *d_filtered;
  cudaMalloc(&d_in, sizeof(in));
  cudaMemcpy(d_in, in, sizeof(in), cudaMemcpyHostToDevice);
  cudaMemcpyToSymbol(weights, w, sizeof(w));
  filter<<<1, 30>>>(d_in);
  cudaGetSymbolAddress((void**)&d_filtered, filtered);
  negate_first<<<1, 1>>>(d_filtered);
  cudaMemcpy(out, d_filtered, sizeof(out), cudaMemcpyDeviceToHost);
  cudaMemcpyFromSymbol(&total, grand_total, sizeof(int));
  printf("%d %d %d\n", out[0], out[29], total);
  cudaFree(d_in);
  return 0;
}
