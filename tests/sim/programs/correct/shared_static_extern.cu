// Multiply matrices with static shared tiles, then sum the product with extern shared memory.
#include <cuda_runtime.h>
#include <cstdio>

constexpr int side = 16, tile = 8;

__global__ void square(const int* a, int* c) {
  __shared__ int left[tile][tile], right[tile][tile];
  int tx = threadIdx.x, ty = threadIdx.y;
  int row = blockIdx.y * tile + ty, col = blockIdx.x * tile + tx, acc = 0;
  for (int base = 0; base < side; base += tile) {
    left[ty][tx] = a[row * side + base + tx];
    right[ty][tx] = a[(base + ty) * side + col];
    __syncthreads();
    for (int k = 0; k < tile; ++k) acc += left[ty][k] * right[k][tx];
    __syncthreads();
  }
  c[row * side + col] = acc;
}

__global__ void total(const int* in, int* out) {
  extern __shared__ int part[];
  unsigned t = threadIdx.x;
  part[t] = in[t];
  __syncthreads();
  for (unsigned s = blockDim.x >> 1; s > 0; s >>= 1) {
    if (t < s) part[t] += part[t + s];
    __syncthreads();
  }
  if (t == 0) *out = part[0];
}

int main() {
  int a[side * side], sum = 0, *da, *dc, *dsum;
  for (int i = 0; i < side * side; ++i) a[i] = i % 4;
  cudaMalloc(&da, sizeof a);
  cudaMalloc(&dc, sizeof a);
  cudaMalloc(&dsum, sizeof sum);
  cudaMemcpy(da, a, sizeof a, cudaMemcpyHostToDevice);
  square<<<dim3(side / tile, side / tile), dim3(tile, tile)>>>(da, dc);
  total<<<1, side * side, side * side * sizeof(int)>>>(dc, dsum);
  cudaMemcpy(&sum, dsum, sizeof sum, cudaMemcpyDeviceToHost);
  printf("%d\n", sum);
  cudaFree(da);
  cudaFree(dc);
  cudaFree(dsum);
  return 0;
}
