// For the checks of exercises on matrices of halves.
#pragma once

#include <cstddef>
#include <vector>

#include "halves.cuh"
#include "product.cuh"

namespace harness {

// A half holds each exactly, and their products add up exactly in float, on tensor cores too.
inline std::vector<half> exact_halves(std::size_t n) { return to_halves(exact_fractions(n)); }

// The dot product of each row of a with each row of b. a is m by k, and b is n by k.
inline std::vector<float> row_products(const std::vector<half>& a, const std::vector<half>& b,
                                       std::size_t m, std::size_t n, std::size_t k) {
  return product_of(to_floats(a), transposed(to_floats(b), n, k), m, n, k);
}

}  // namespace harness
