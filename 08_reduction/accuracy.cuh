// How to tell a sum that has rounded from a sum that is wrong.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <limits>
#include <numeric>
#include <vector>

#include "../common/grid.cuh"
#include "../common/random.hpp"
#include "sum.cuh"

// A double has 29 more bits than a float, so its own rounding is too small to matter here.
inline double sum_on_cpu(const std::vector<float>& values) {
  return std::accumulate(values.begin(), values.end(), 0.0);
}

// From -8 to 8 and never 0, so each element counts. The signs cancel, so partial sums stay far
// below 2^24, up to which a float holds every whole number: no addition rounds, in any order.
inline std::vector<float> whole_numbers(RandomData& random, std::size_t n) {
  std::vector<float> values = random.vector<float>(n);
  for (float& value : values) value = std::copysign(1 + std::round(7 * std::abs(value)), value);
  return values;
}

// From 0 to 1. Nothing cancels, so the error can be stated as a share of the sum.
inline std::vector<float> fractions(RandomData& random, std::size_t n) {
  std::vector<float> values = random.vector<float>(n);
  for (float& value : values) value = std::abs(value);
  return values;
}

// At most how many additions any one element passes through on its way to the total.
inline std::size_t longest_chain(Sum kernel, std::size_t n, unsigned block_size) {
  if (n == 0 || kernel == Sum::racy || kernel == Sum::atomic) return n;
  const bool small_grid = kernel == Sum::strided || kernel == Sum::wide;
  const std::size_t blocks = small_grid ? few_blocks_for(n, block_size) : blocks_for(n, block_size);
  constexpr std::size_t uneven_share = 8;  // sum_wide's last batch and its loose elements
  const std::size_t in_a_thread = ceil_div(n, blocks * block_size) + uneven_share;
  constexpr std::size_t in_a_block = 10;  // the levels of a tree over 1024 threads
  return in_a_thread + in_a_block + blocks;
}

// The largest relative error that rounding alone can give a sum of positive floats.
inline double rounding_bound(std::size_t chain) {
  const double one_rounding = std::numeric_limits<float>::epsilon() / 2;
  return std::pow(1 + one_rounding, static_cast<double>(chain)) - 1;
}

inline double relative_error(double actual, double expected) {
  return actual == expected ? 0 : std::abs(actual - expected) / std::abs(expected);
}
