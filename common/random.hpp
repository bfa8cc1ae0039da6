// Test data that differs from element to element and from vector to vector, but not between runs.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <random>
#include <type_traits>
#include <vector>

// Make one and draw every vector from it. Two with the same seed would give the same numbers.
class RandomData {
 public:
  explicit RandomData(std::uint32_t seed = 1) : generator_(seed) {}

  template <typename T>
  void fill(T* data, std::size_t n) {
    std::generate_n(data, n, [this] { return next<T>(); });
  }

  template <typename T>
  std::vector<T> vector(std::size_t n) {
    std::vector<T> values(n);
    fill(values.data(), n);
    return values;
  }

 private:
  // Integers are small enough that a sum of two fits in an int. A uint8_t keeps the low 8 bits.
  template <typename T>
  T next() {
    if constexpr (std::is_integral_v<T>) {
      return static_cast<T>(std::uniform_int_distribution<int>(-1'000'000, 1'000'000)(generator_));
    } else {
      return static_cast<T>(std::uniform_real_distribution<double>(-1.0, 1.0)(generator_));
    }
  }

  std::mt19937 generator_;
};
