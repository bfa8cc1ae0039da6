// Compares the GPU's result with the CPU's in a way that a wrong result cannot pass.
#pragma once

#include <cmath>
#include <cstddef>
#include <iomanip>
#include <iostream>
#include <limits>
#include <optional>
#include <string_view>
#include <type_traits>

// Rounding errors grow with the numbers, so most of the allowance is relative. The absolute part
// is for results near zero.
struct Tolerance {
  double relative;
  double absolute;
};

// Room for a few roundings. Both parts are zero for an integer type.
template <typename T>
constexpr Tolerance default_tolerance{4.0 * std::numeric_limits<T>::epsilon(),
                                      std::is_integral_v<T> ? 0.0 : std::numeric_limits<T>::min()};

template <typename T>
bool nearly_equal(T actual, T expected, Tolerance tolerance = default_tolerance<T>) {
  if (actual == expected) return true;
  if (std::is_integral_v<T> || !std::isfinite(expected)) return false;
  const double error = std::abs(static_cast<double>(actual) - static_cast<double>(expected));
  // Ask "is it close?", never "is it far?": with a NaN the answer to both is no.
  return error <= tolerance.absolute + tolerance.relative * std::abs(static_cast<double>(expected));
}

template <typename T>
std::optional<std::size_t> first_mismatch(const T* actual, const T* expected, std::size_t n,
                                          Tolerance tolerance = default_tolerance<T>) {
  for (std::size_t i = 0; i < n; ++i) {
    if (!nearly_equal(actual[i], expected[i], tolerance)) return i;
  }
  return std::nullopt;
}

// Prints one line of verdict, and returns whether all n elements are right.
template <typename T>
[[nodiscard]] bool check_result(std::string_view label, const T* actual, const T* expected,
                                std::size_t n, Tolerance tolerance = default_tolerance<T>) {
  const std::optional<std::size_t> wrong = first_mismatch(actual, expected, n, tolerance);
  if (!wrong) {
    std::cout << label << ": all " << n << " elements match the CPU\n";
    return true;
  }
  // The unary + makes a uint8_t print as a number instead of a character.
  std::cerr << std::setprecision(std::numeric_limits<T>::max_digits10) << label << ": element "
            << *wrong << " is " << +actual[*wrong] << ", but the CPU has " << +expected[*wrong]
            << '\n';
  return false;
}
