// The operands of causal attention.
#pragma once

#include <cuda_fp16.h>

#include <cstddef>

// Each array holds `count` heads, one after another. A head is a matrix with a row for each of
// `length` tokens, and `width` is 64 or 128. The arrays start at multiples of 16 bytes.
struct Heads {
  const half* queries;
  const half* keys;
  const half* values;
  half* out;
  unsigned count;
  unsigned length;
  unsigned width;

  __host__ __device__ Heads only(unsigned head) const {
    const std::size_t start = std::size_t{head} * length * width;
    return {queries + start, keys + start, values + start, out + start, 1, length, width};
  }

  // Two products, of which the mask spares half.
  double teraflop() const { return 2e-12 * count * length * length * width; }
};
