// The lengths and block sizes on which indexing mistakes show.
#pragma once

#include <cstddef>
#include <random>
#include <vector>

// Empty, one, either side of a warp and of two block sizes, primes, and seeded random lengths.
inline std::vector<std::size_t> awkward_lengths() {
  std::vector<std::size_t> lengths{0,   1,   2,    31,   32,   33,   97,  255,
                                   256, 257, 1009, 1023, 1024, 1025, 4099};
  std::mt19937 generator(2024);
  std::uniform_int_distribution<std::size_t> length(3, 5000);
  for (int i = 0; i < 4; ++i) lengths.push_back(length(generator));
  return lengths;
}

// The smallest, one that ends in a partial warp, the usual, and the largest.
inline std::vector<unsigned> awkward_block_sizes() { return {1, 33, 256, 1024}; }
