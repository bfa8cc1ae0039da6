// Let the first 64 threads load a lookup table that the whole block then uses.
#include <cuda_runtime.h>
#include <cstdio>

__global__ void lookup(const int* table, int* out) {
  __shared__ int cache[64];
  int t = threadIdx.x;
  if (t < 64) {
    cache[t] = table[t];
    __syncthreads();
  }
  out[t] = cache[(t + 1) % 64];  // <- here: shared_race
}

int main() {
  int table[64], out[256] = {0};
  for (int i = 0; i < 64; i++) table[i] = 1000 + i;
  int *d_table, *d_out;
  cudaMalloc(&d_table, sizeof(table));
  cudaMalloc(&d_out, sizeof(out));
  cudaMemcpy(d_table, table, sizeof(table), cudaMemcpyHostToDevice);
  lookup<<<1, 256>>>(d_table, d_out);
  cudaMemcpy(out, d_out, sizeof(out), cudaMemcpyDeviceToHost);
  printf("%d %d %d (want 1001 each)\n", out[0], out[64], out[192]);
  cudaFree(d_table);
  cudaFree(d_out);
  return 0;
}
