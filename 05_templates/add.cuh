// One vector add for every element type, with no cudaMalloc or cudaFree in sight.
#pragma once

#include <cstddef>
#include <vector>

#include "../common/buffer.cuh"
#include "../common/cuda_check.cuh"
#include "../common/grid.cuh"

// C++ adds two uint8_t as ints. The cast goes back to T, so that 200 + 100 wraps round to 44.
template <typename T>
__host__ __device__ T sum_of(T a, T b) {
  return static_cast<T>(a + b);
}

template <typename T>
std::vector<T> add_on_cpu(const std::vector<T>& a, const std::vector<T>& b) {
  std::vector<T> c(a.size());
  for (std::size_t i = 0; i < c.size(); ++i) c[i] = sum_of(a[i], b[i]);
  return c;
}

template <typename T>
__global__ void add(const T* a, const T* b, T* c, std::size_t n) {
  const std::size_t i = std::size_t{blockIdx.x} * blockDim.x + threadIdx.x;
  if (i < n) c[i] = sum_of(a[i], b[i]);
}

template <typename T>
void launch_add(const T* a, const T* b, T* c, std::size_t n, unsigned block_size) {
  if (n == 0) return;
  add<T><<<blocks_for(n, block_size), block_size>>>(a, b, c, n);
  CUDA_CHECK(cudaGetLastError());
}

template <typename T>
std::vector<T> add_on_gpu(const std::vector<T>& a, const std::vector<T>& b, unsigned block_size) {
  const DeviceBuffer<T> device_a = to_device(a);
  const DeviceBuffer<T> device_b = to_device(b);
  DeviceBuffer<T> device_c(a.size());
  launch_add(device_a.data(), device_b.data(), device_c.data(), a.size(), block_size);
  return to_host(device_c);
}
