// Checks any way of computing c = a + b against the CPU.
#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "../../../common/buffer.cuh"
#include "../../../common/compare.hpp"
#include "../../../common/random.hpp"
#include "../../support/catch.hpp"
#include "guarded.cuh"
#include "lengths.hpp"

template <typename T>
void require_same(const std::vector<T>& actual, const std::vector<T>& expected,
                  Tolerance tolerance = default_tolerance<T>) {
  REQUIRE(actual.size() == expected.size());
  const auto wrong = first_mismatch(actual.data(), expected.data(), actual.size(), tolerance);
  if (wrong)
    FAIL("element " << *wrong << " is " << +actual[*wrong] << ", not " << +expected[*wrong]);
}

template <typename T>
std::vector<T> reference_sums(const T* a, const T* b, std::size_t n) {
  std::vector<T> sums(n);
  for (std::size_t i = 0; i < n; ++i) sums[i] = static_cast<T>(a[i] + b[i]);
  return sums;
}

// How many elements each vector lies past a 256-byte boundary.
struct Shifts {
  std::size_t a = 0;
  std::size_t b = 0;
  std::size_t c = 0;
};

// Calls add(a, b, c, n) on seeded random inputs and a poisoned, guarded output, all in `Memory`.
template <typename T, typename Memory = DeviceMemory, typename Add>
void check_add(std::size_t n, const Add& add, Shifts shifts = {}) {
  CAPTURE(n, shifts.a, shifts.b, shifts.c);
  RandomData random(static_cast<std::uint32_t>(n));
  const std::vector<T> a = random.vector<T>(shifts.a + n);
  const std::vector<T> b = random.vector<T>(shifts.b + n);

  Buffer<T, Memory> input_a(a.size());
  Buffer<T, Memory> input_b(b.size());
  CUDA_CHECK(cudaMemcpy(input_a.data(), a.data(), input_a.bytes(), cudaMemcpyDefault));
  CUDA_CHECK(cudaMemcpy(input_b.data(), b.data(), input_b.bytes(), cudaMemcpyDefault));
  GuardedOutput<T, Memory> c(n, shifts.c);

  add(input_a.data() + shifts.a, input_b.data() + shifts.b, c.data(), n);
  REQUIRE(cudaGetLastError() == cudaSuccess);
  REQUIRE(cudaDeviceSynchronize() == cudaSuccess);
  require_same(c.values(), reference_sums(a.data() + shifts.a, b.data() + shifts.b, n));
  REQUIRE(c.guards_intact());
}

// check_add of launch(a, b, c, n, block_size), for every awkward length and block size.
template <typename T, typename Memory = DeviceMemory, typename Launch>
void check_add_at_all_sizes(const Launch& launch) {
  for (const unsigned block_size : awkward_block_sizes()) {
    CAPTURE(block_size);
    for (const std::size_t length : awkward_lengths()) {
      check_add<T, Memory>(
          length, [&](T* a, T* b, T* c, std::size_t n) { launch(a, b, c, n, block_size); });
    }
  }
}

// Checks add(a, b), which takes and returns std::vectors.
template <typename T, typename Add>
void check_vector_add(std::size_t n, const Add& add) {
  CAPTURE(n);
  RandomData random(static_cast<std::uint32_t>(n));
  const std::vector<T> a = random.vector<T>(n);
  const std::vector<T> b = random.vector<T>(n);
  require_same(add(a, b), reference_sums(a.data(), b.data(), n));
}
