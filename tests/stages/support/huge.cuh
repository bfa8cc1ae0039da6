// One length past 2^31, where an int index goes negative. For GPU builds alone.
#pragma once

#include <cstddef>
#include <vector>

#include "../../../common/buffer.cuh"
#include "../../../common/problem.cuh"
#include "../../support/catch.hpp"
#include "guarded.cuh"

constexpr std::size_t huge_length = (std::size_t{1} << 31) + 1009;

// Small whole numbers, exact in every type. The period is a prime, so that an index that has
// wrapped at a power of two finds another value.
template <typename T>
__host__ __device__ T pattern(std::size_t i, unsigned period) {
  return static_cast<T>(static_cast<int>(i % period));
}

template <typename T>
__global__ void fill_pattern(T* data, std::size_t n, unsigned period) {
  const std::size_t stride = std::size_t{gridDim.x} * blockDim.x;
  for (std::size_t i = blockIdx.x * blockDim.x + threadIdx.x; i < n; i += stride) {
    data[i] = pattern<T>(i, period);
  }
}

// Calls add(a, b, c, huge_length) on device memory and checks every element on the CPU.
template <typename T, typename Add>
void check_huge_add(const Add& add) {
  constexpr unsigned period_a = 127;
  constexpr unsigned period_b = 113;
  if (longest_length({3 * sizeof(T), sizeof(T)}) < huge_length) {
    WARN("not run: this machine has no room for three vectors of 2^31 elements");
    return;
  }
  DeviceBuffer<T> a(huge_length);
  DeviceBuffer<T> b(huge_length);
  GuardedOutput<T> c(huge_length);
  fill_pattern<<<1024, 256>>>(a.data(), huge_length, period_a);
  fill_pattern<<<1024, 256>>>(b.data(), huge_length, period_b);

  add(a.data(), b.data(), c.data(), huge_length);
  REQUIRE(cudaGetLastError() == cudaSuccess);
  REQUIRE(cudaDeviceSynchronize() == cudaSuccess);

  const std::vector<T> sums = c.values();
  std::size_t right = 0;
  while (right < huge_length &&
         sums[right] == static_cast<T>(pattern<T>(right, period_a) + pattern<T>(right, period_b))) {
    ++right;
  }
  REQUIRE(right == huge_length);
  REQUIRE(c.guards_intact());
}
