#include <cstdio>

__global__ void square(int* values, int n) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n) values[i] = i * i;
}

int main() {
  constexpr int n = 1000;
  constexpr int block = 256;
  int* values = nullptr;
  if (cudaMallocManaged(&values, n * sizeof(int)) != cudaSuccess) return 1;

  square<<<(n + block - 1) / block, block>>>(values, n);
  if (cudaDeviceSynchronize() != cudaSuccess) return 1;

  int right = 0;
  for (int i = 0; i < n; ++i) right += values[i] == i * i ? 1 : 0;
  std::printf("%d of %d squares are right\n", right, n);
  cudaFree(values);
  return right == n ? 0 : 1;
}
