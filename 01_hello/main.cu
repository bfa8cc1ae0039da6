// Stage 01: threads say who they are, then add two vectors.
#include <cstddef>
#include <vector>

#include "../common/compare.hpp"
#include "../common/device.cuh"
#include "../common/random.hpp"
#include "kernels.cuh"

int main() {
  require_gpu();

  say_hello<<<2, 4>>>();
  cudaDeviceSynchronize();

  constexpr unsigned blocks = 2;
  constexpr unsigned block_size = 32;
  constexpr std::size_t n = std::size_t{blocks} * block_size;
  constexpr std::size_t bytes = n * sizeof(float);

  RandomData random;
  const std::vector<float> a = random.vector<float>(n);
  const std::vector<float> b = random.vector<float>(n);
  std::vector<float> c(n);

  float* device_a = nullptr;
  float* device_b = nullptr;
  float* device_c = nullptr;
  cudaMalloc(&device_a, bytes);
  cudaMalloc(&device_b, bytes);
  cudaMalloc(&device_c, bytes);

  cudaMemcpy(device_a, a.data(), bytes, cudaMemcpyHostToDevice);
  cudaMemcpy(device_b, b.data(), bytes, cudaMemcpyHostToDevice);
  add<<<blocks, block_size>>>(device_a, device_b, device_c);
  cudaMemcpy(c.data(), device_c, bytes, cudaMemcpyDeviceToHost);

  cudaFree(device_a);
  cudaFree(device_b);
  cudaFree(device_c);

  std::vector<float> expected(n);
  for (std::size_t i = 0; i < n; ++i) expected[i] = a[i] + b[i];
  return check_result("add", c.data(), expected.data(), n) ? 0 : exit_wrong;
}
