// Multiply matrices with static shared tiles, then sum the product with extern shared memory.
#include <cuda_runtime.h>
#include <cstdio>

constexpr int N = 16, T = 8;

__global__ void square(const int* a, int* c) {
  __shared__ int left[T][T], right[T][T];
  int tx = threadIdx.x, ty = threadIdx.y;
  int row = blockIdx.y * T + ty, col = blockIdx.x * T + tx, acc = 0;
  for (int base = 0; base < N; base += T) {
    left[ty][tx] = a[row * N + base + tx];
    right[ty][tx] = a[(base + ty) * N + col];
    __syncthreads();
    for (int k = 0; k < T; ++k) acc += left[ty][k] * right[k][tx];
    __syncthreads();
  }
  c[row * N + col] = acc;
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
  int a[N * N], sum = 0, *da, *dc, *dsum;
  for (int i = 0; i < N * N; ++i) a[i] = i % 4;
  cudaMalloc(&da, sizeof a);
  cudaMalloc(&dc, sizeof a);
  cudaMalloc(&dsum, sizeof sum);
  cudaMemcpy(da, a, sizeof a, cudaMemcpyHostToDevice);
  square<<<dim3(N / T, N / T), dim3(T, T)>>>(da, dc);
  total<<<1, N * N, N * N * sizeof(int)>>>(dc, dsum);
  cudaMemcpy(&sum, dsum, sizeof sum, cudaMemcpyDeviceToHost);
  printf("%d\n", sum);
  cudaFree(da);
  cudaFree(dc);
  cudaFree(dsum);
  return 0;
}
