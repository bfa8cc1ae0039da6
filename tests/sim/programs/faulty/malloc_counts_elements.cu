// Build a table of 200 evenly spaced values on the GPU.
#include <cuda_runtime.h>
#include <cstdio>

__global__ void linspace(float* table, float step, int count) {
  int k = blockIdx.x * blockDim.x + threadIdx.x;
  if (k < count) table[k] = k * step;  // <- here: out_of_bounds
}

int main() {
  const int count = 200;
  float table[count] = {};
  float* dTable;
  cudaMalloc(&dTable, count);
  linspace<<<2, 128>>>(dTable, 0.5f, count);
  cudaMemcpy(table, dTable, count * sizeof(float), cudaMemcpyDeviceToHost);
  printf("%.1f %.1f %.1f\n", table[1], table[100], table[199]);
  cudaFree(dTable);
  return 0;
}
