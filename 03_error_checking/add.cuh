// The vector add of stage 02, with every CUDA call checked.
#pragma once

#include <cstddef>
#include <vector>

#include "../common/cuda_check.cuh"
#include "../common/grid.cuh"

__host__ __device__ inline int sum_of(int a, int b) { return a + b; }

inline std::vector<int> add_on_cpu(const std::vector<int>& a, const std::vector<int>& b) {
  std::vector<int> c(a.size());
  for (std::size_t i = 0; i < c.size(); ++i) c[i] = sum_of(a[i], b[i]);
  return c;
}

__global__ void add(const int* a, const int* b, int* c, std::size_t n) {
  const std::size_t i = std::size_t{blockIdx.x} * blockDim.x + threadIdx.x;
  if (i < n) c[i] = sum_of(a[i], b[i]);
}

inline void launch_add(const int* a, const int* b, int* c, std::size_t n, unsigned block_size) {
  if (n == 0) return;
  add<<<blocks_for(n, block_size), block_size>>>(a, b, c, n);
  CUDA_CHECK(cudaGetLastError());       // did the kernel start?
  CUDA_CHECK(cudaDeviceSynchronize());  // did it reach its end?
}

inline std::vector<int> add_on_gpu(const std::vector<int>& a, const std::vector<int>& b,
                                   unsigned block_size) {
  const std::size_t n = a.size();
  const std::size_t bytes = n * sizeof(int);
  std::vector<int> c(n);

  int* device_a = nullptr;
  int* device_b = nullptr;
  int* device_c = nullptr;
  CUDA_CHECK(cudaMalloc(&device_a, bytes));
  CUDA_CHECK(cudaMalloc(&device_b, bytes));
  CUDA_CHECK(cudaMalloc(&device_c, bytes));

  CUDA_CHECK(cudaMemcpy(device_a, a.data(), bytes, cudaMemcpyHostToDevice));
  CUDA_CHECK(cudaMemcpy(device_b, b.data(), bytes, cudaMemcpyHostToDevice));
  launch_add(device_a, device_b, device_c, n, block_size);
  CUDA_CHECK(cudaMemcpy(c.data(), device_c, bytes, cudaMemcpyDeviceToHost));

  CUDA_CHECK(cudaFree(device_a));
  CUDA_CHECK(cudaFree(device_b));
  CUDA_CHECK(cudaFree(device_c));
  return c;
}
