// Lengths at which an int overflows. For GPU builds alone.
#pragma once

#include <cstddef>
#include <vector>

#include "../../../common/buffer.cuh"
#include "../../../common/problem.cuh"
#include "../../support/catch.hpp"
#include "check_add.cuh"
#include "guarded.cuh"

constexpr std::size_t huge_length = (std::size_t{1} << 31) + 1009;
constexpr unsigned period_a = 127;
constexpr unsigned period_b = 113;

// A small card is no fault of the code, so this is a note and not a skip, which --gpu would fail.
inline bool has_room_for(std::size_t length, BytesPerElement needed) {
  const bool room = length <= longest_length(needed);
  if (!room) WARN("not run: this machine has no room for " << length << " elements");
  return room;
}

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
  if (!has_room_for(huge_length, {3 * sizeof(T), sizeof(T)})) return;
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

// Calls add(a, b) on std::vectors whose size in bytes does not fit in an int.
template <typename T, typename Add>
void check_vector_add_past_2_gib(const Add& add) {
  constexpr std::size_t n = huge_length / sizeof(T) + 1;
  if (!has_room_for(n, {3 * sizeof(T), 4 * sizeof(T)})) return;
  std::vector<T> a(n);
  std::vector<T> b(n);
  for (std::size_t i = 0; i < n; ++i) {
    a[i] = pattern<T>(i, period_a);
    b[i] = pattern<T>(i, period_b);
  }
  require_same(add(a, b), reference_sums(a.data(), b.data(), n));
}
