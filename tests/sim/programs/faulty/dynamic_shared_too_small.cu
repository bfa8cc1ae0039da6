// Rotate an array left by one place using dynamic shared memory.
#include <cuda_runtime.h>
#include <cstdio>

__global__ void rotateLeft(int* data, int n) {
  extern __shared__ int copy[];
  int t = threadIdx.x;
  copy[t] = data[t];  // <- here: out_of_bounds
  __syncthreads();
  data[t] = copy[(t + 1) % n];
}

int main() {
  const int n = 128;
  int data[n];
  for (int i = 0; i < n; i++) data[i] = i;
  int* d_data;
  cudaMalloc(&d_data, sizeof(data));
  cudaMemcpy(d_data, data, sizeof(data), cudaMemcpyHostToDevice);
  rotateLeft<<<1, n>>>(d_data, n);
  cudaMemcpy(data, d_data, sizeof(data), cudaMemcpyDeviceToHost);
  printf("%d %d ... %d (want 1 2 ... 0)\n", data[0], data[1], data[n - 1]);
  cudaFree(d_data);
  return 0;
}
