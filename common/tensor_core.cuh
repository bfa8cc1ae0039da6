// The tensor cores' own instructions, for squares of 16 by 16. Stage 14 explains them. They need
// compute capability 8.0, and all lanes of a warp must call them together.
#pragma once

#include <cuda_fp16.h>

#include "capability.cuh"
#include "warp.cuh"

constexpr unsigned square_side = 16;

// A warp holds a square in its registers, and each lane has four pairs of neighbours in a row.
struct Fragment {
  unsigned pairs[4];  // each holds the bits of two halves
};

struct Accumulator {
  float2 pairs[4];
};

// Where in an Accumulator, or in a Fragment of a, this lane's pair lies.
__device__ inline unsigned row_of_pair(unsigned pair) {
  return threadIdx.x % warp_size / 4 + pair % 2 * 8;
}

__device__ inline unsigned column_of_pair(unsigned pair) {
  return threadIdx.x % 4 * 2 + pair / 2 * 8;
}

// PTX names a place in shared memory by 32 bits.
__device__ inline unsigned shared_address(const void* pointer) {
  return static_cast<unsigned>(__cvta_generic_to_shared(pointer));
}

// Loads four matrices of 8 by 8 halves from shared memory. Lanes 0 to 7 point at the rows of the
// first, lanes 8 to 15 at those of the second, and so on. Each lane gets a pair of each matrix.
template <bool transposed>
__device__ Fragment load_matrices(const half* row) {
  Fragment f = {};
  const unsigned address = shared_address(row);
  if constexpr (compiled_capability < ampere) {
    __trap();
  } else if constexpr (transposed) {  // NOLINT(bugprone-branch-clone)
    asm volatile("ldmatrix.sync.aligned.m8n8.x4.trans.shared.b16 {%0, %1, %2, %3}, [%4];"
                 : "=r"(f.pairs[0]), "=r"(f.pairs[1]), "=r"(f.pairs[2]), "=r"(f.pairs[3])
                 : "r"(address)
                 : "memory");
  } else {
    asm volatile("ldmatrix.sync.aligned.m8n8.x4.shared.b16 {%0, %1, %2, %3}, [%4];"
                 : "=r"(f.pairs[0]), "=r"(f.pairs[1]), "=r"(f.pairs[2]), "=r"(f.pairs[3])
                 : "r"(address)
                 : "memory");
  }
  return f;
}

// These load the square whose top left corner is tile.at(row, column).
template <typename Tile>
__device__ Fragment load_a(Tile& tile, unsigned row, unsigned column) {
  const unsigned lane = threadIdx.x % warp_size;
  return load_matrices<false>(tile.at(row + lane % 16, column + lane / 16 * 8));
}

// For a tile of b with a row for each column of the product, so that k runs along its rows.
template <typename Tile>
__device__ Fragment load_b(Tile& tile, unsigned row, unsigned column) {
  const unsigned lane = threadIdx.x % warp_size;
  return load_matrices<false>(tile.at(row + lane % 8 + lane / 16 * 8, column + lane / 8 % 2 * 8));
}

// For a tile of b in which k runs down the columns.
template <typename Tile>
__device__ Fragment load_b_transposed(Tile& tile, unsigned row, unsigned column) {
  const unsigned lane = threadIdx.x % warp_size;
  return load_matrices<true>(tile.at(row + lane % 16, column + lane / 16 * 8));
}

// Adds a * b to the sums. One instruction makes 8 columns of them, so a square takes two.
__device__ inline void multiply_add(Accumulator& sums, const Fragment& a, const Fragment& b) {
#pragma unroll
  for (unsigned first = 0; first < 4; first += 2) {
    float2& upper = sums.pairs[first];
    float2& lower = sums.pairs[first + 1];
    if constexpr (compiled_capability < ampere) {
      __trap();
    } else {
      asm("mma.sync.aligned.m16n8k16.row.col.f32.f16.f16.f32"
          " {%0, %1, %2, %3}, {%4, %5, %6, %7}, {%8, %9}, {%0, %1, %2, %3};"
          : "+f"(upper.x), "+f"(upper.y), "+f"(lower.x), "+f"(lower.y)
          : "r"(a.pairs[0]), "r"(a.pairs[1]), "r"(a.pairs[2]), "r"(a.pairs[3]), "r"(b.pairs[first]),
            "r"(b.pairs[first + 1]));
    }
  }
}

// Rounds sums to halves, so that they can be the a of another product. No lane needs another's.
__device__ inline Fragment as_fragment(const Accumulator& sums) {
  Fragment fragment;
#pragma unroll
  for (unsigned pair = 0; pair < 4; ++pair) {
    const __half2_raw rounded = __float22half2_rn(sums.pairs[pair]);
    fragment.pairs[pair] = rounded.x | unsigned{rounded.y} << 16;
  }
  return fragment;
}
