// The operands of a product of halves, and which tile of it belongs to which block.
#pragma once

#include <cuda_fp16.h>

#include <cstddef>

#include "../common/grid.cuh"
#include "../common/half_tiles.cuh"

// c[row][column] is the sum over i of a[row][i] * b[column][i]. So a is m by k, b is n by k, and c
// is m by n. The rows of all three must be whole chunks: n and k are multiples of 8.
struct Product {
  const half* a;
  const half* b;
  half* c;
  unsigned m;
  unsigned n;
  unsigned k;

  __device__ HalfMatrix a_from(unsigned row) const { return HalfMatrix{a, k, m, k}.from(row, 0); }
  __device__ HalfMatrix b_from(unsigned row) const { return HalfMatrix{b, k, n, k}.from(row, 0); }
  __device__ half* c_at(unsigned row, unsigned column) const {
    return c + std::size_t{row} * n + column;
  }
};

struct Corner {
  unsigned row;
  unsigned column;
};

// Cuts c into tiles of `height` by `width`, and numbers them.
template <unsigned height, unsigned width>
struct Tiling {
  static constexpr unsigned band_height = 2048 / height;  // in tiles
  unsigned down;
  unsigned across;

  __host__ __device__ explicit Tiling(const Product& product)
      : down(static_cast<unsigned>(ceil_div(product.m, height))),
        across(static_cast<unsigned>(ceil_div(product.n, width))) {}

  __host__ __device__ unsigned count() const { return down * across; }

  // The numbers run down the columns of a band. Tiles that run at the same time then form a
  // square, and find each other's rows of a and b in the L2 cache.
  __device__ Corner corner_of(unsigned tile) const {
    const unsigned top = tile / (band_height * across) * band_height;
    const unsigned tiles_down = min(band_height, down - top);
    const unsigned in_band = tile - top * across;
    return {(top + in_band % tiles_down) * height, in_band / tiles_down * width};
  }
};

// Rungs 1 to 4 give a block's tile to four warps, each of which has 4 by 4 squares of it.
constexpr unsigned block_side = 128;
constexpr unsigned warp_side = 64;
constexpr unsigned warp_squares = warp_side / square_side;
constexpr unsigned block_threads = 4 * warp_size;
constexpr unsigned step_depth = 64;

using BlockTiling = Tiling<block_side, block_side>;

// Where this warp's part lies in the block's tile.
__device__ inline Corner corner_of_warp() {
  const unsigned warp = threadIdx.x / warp_size;
  return {warp / 2 * warp_side, warp % 2 * warp_side};
}
