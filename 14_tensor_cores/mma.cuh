// Rungs 2 and 3: the tensor cores' own instructions, on plain tiles and then on swizzled ones.
#pragma once

#include "../common/half_tiles.cuh"
#include "../common/tensor_core.cuh"
#include "product.cuh"

using WarpSums = Accumulator[warp_squares][warp_squares];

template <typename Tile>
struct Factors {
  Tile a;
  Tile b;
};

// What a warp needs for 16 values of k.
struct Fragments {
  Fragment a[warp_squares];
  Fragment b[warp_squares];
};

template <typename Tile>
__device__ Fragments read_fragments(Factors<Tile>& tiles, unsigned k) {
  const Corner mine = corner_of_warp();
  Fragments fragments;
#pragma unroll
  for (unsigned i = 0; i < warp_squares; ++i) {
    fragments.a[i] = load_a(tiles.a, mine.row + i * square_side, k);
    fragments.b[i] = load_b(tiles.b, mine.column + i * square_side, k);
  }
  return fragments;
}

__device__ inline void add_products(WarpSums& sums, const Fragments& fragments) {
#pragma unroll
  for (unsigned i = 0; i < warp_squares; ++i) {
#pragma unroll
    for (unsigned j = 0; j < warp_squares; ++j) {
      multiply_add(sums[i][j], fragments.a[i], fragments.b[j]);
    }
  }
}

// Each lane knows which sums it has, so it stores them straight from its registers.
__device__ inline void store_sums(const Product& product, Corner corner, const WarpSums& sums) {
  const Corner mine = corner_of_warp();
#pragma unroll
  for (unsigned i = 0; i < warp_squares; ++i) {
#pragma unroll
    for (unsigned j = 0; j < warp_squares; ++j) {
#pragma unroll
      for (unsigned pair = 0; pair < 4; ++pair) {
        const unsigned row = corner.row + mine.row + i * square_side + row_of_pair(pair);
        const unsigned column =
            corner.column + mine.column + j * square_side + column_of_pair(pair);
        if (row >= product.m || column >= product.n) continue;
        *reinterpret_cast<half2*>(product.c_at(row, column)) =
            __float22half2_rn(sums[i][j].pairs[pair]);
      }
    }
  }
}

template <typename Tile>
__device__ void multiply_through(const Product& product) {
  __shared__ Factors<Tile> tiles;
  const Corner corner = BlockTiling(product).corner_of(blockIdx.x);
  WarpSums sums = {};
  for (unsigned first = 0; first < product.k; first += step_depth) {
    copy_tile<block_threads>(tiles.a, product.a_from(corner.row).from(0, first));
    copy_tile<block_threads>(tiles.b, product.b_from(corner.column).from(0, first));
    __syncthreads();
#pragma unroll
    for (unsigned k = 0; k < step_depth; k += square_side) {
      add_products(sums, read_fragments(tiles, k));
    }
    __syncthreads();
  }
  store_sums(product, corner, sums);
}

static __global__ void __launch_bounds__(block_threads, 2) matmul_mma(Product product) {
  multiply_through<PlainTile<block_side, step_depth>>(product);
}

static __global__ void __launch_bounds__(block_threads, 2) matmul_swizzled(Product product) {
  multiply_through<SwizzledTile<block_side, step_depth>>(product);
}
