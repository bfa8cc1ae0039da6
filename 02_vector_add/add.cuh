// c = a + b for vectors of any length, in two ways.
#pragma once

#include <algorithm>
#include <cstddef>
#include <vector>

#include "../common/grid.cuh"

// Compiled twice, once for the CPU and once for the GPU.
__host__ __device__ inline int sum_of(int a, int b) { return a + b; }

inline std::vector<int> add_on_cpu(const std::vector<int>& a, const std::vector<int>& b) {
  std::vector<int> c(a.size());
  for (std::size_t i = 0; i < c.size(); ++i) c[i] = sum_of(a[i], b[i]);
  return c;
}

__global__ void add_guarded(const int* a, const int* b, int* c, std::size_t n) {
  const std::size_t i = std::size_t{blockIdx.x} * blockDim.x + threadIdx.x;
  if (i < n) c[i] = sum_of(a[i], b[i]);
}

__global__ void add_grid_stride(const int* a, const int* b, int* c, std::size_t n) {
  const std::size_t first = std::size_t{blockIdx.x} * blockDim.x + threadIdx.x;
  const std::size_t stride = std::size_t{gridDim.x} * blockDim.x;
  for (std::size_t i = first; i < n; i += stride) c[i] = sum_of(a[i], b[i]);
}

inline void launch_guarded(const int* a, const int* b, int* c, std::size_t n, unsigned block_size) {
  if (n == 0) return;  // a grid of no blocks is an error
  add_guarded<<<blocks_for(n, block_size), block_size>>>(a, b, c, n);
}

inline void launch_grid_stride(const int* a, const int* b, int* c, std::size_t n,
                               unsigned block_size) {
  // Any number of blocks gives the right answer. This one gives each thread about four elements.
  const unsigned blocks = std::max(1U, blocks_for(n, 4 * block_size));
  add_grid_stride<<<blocks, block_size>>>(a, b, c, n);
}

using Launcher = void (*)(const int* a, const int* b, int* c, std::size_t n, unsigned block_size);

inline std::vector<int> add_on_gpu(const std::vector<int>& a, const std::vector<int>& b,
                                   unsigned block_size, Launcher launch) {
  const std::size_t n = a.size();
  const std::size_t bytes = n * sizeof(int);
  std::vector<int> c(n);

  int* device_a = nullptr;
  int* device_b = nullptr;
  int* device_c = nullptr;
  cudaMalloc(&device_a, bytes);
  cudaMalloc(&device_b, bytes);
  cudaMalloc(&device_c, bytes);

  cudaMemcpy(device_a, a.data(), bytes, cudaMemcpyHostToDevice);
  cudaMemcpy(device_b, b.data(), bytes, cudaMemcpyHostToDevice);
  launch(device_a, device_b, device_c, n, block_size);
  cudaMemcpy(c.data(), device_c, bytes, cudaMemcpyDeviceToHost);

  cudaFree(device_a);
  cudaFree(device_b);
  cudaFree(device_c);
  return c;
}
