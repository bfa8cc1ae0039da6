// Rung 1: tensor cores through WMMA, CUDA's C++ interface to them.
#pragma once

#include <mma.h>

#include "../common/half_tiles.cuh"
#include "product.cuh"

namespace wmma = nvcuda::wmma;

using WmmaA = wmma::fragment<wmma::matrix_a, 16, 16, 16, half, wmma::row_major>;
using WmmaB = wmma::fragment<wmma::matrix_b, 16, 16, 16, half, wmma::col_major>;
using WmmaSums = wmma::fragment<wmma::accumulator, 16, 16, 16, float>;

// WMMA does not say which lane has which sum, and stores only whole squares. So a square goes
// through shared memory, from where each lane can round its elements and guard them.
__device__ inline void store_square(const Product& product, Corner corner, const WmmaSums& sums) {
  alignas(32) __shared__ float squares[block_threads / warp_size][square_side * square_side];
  float* square = squares[threadIdx.x / warp_size];
  wmma::store_matrix_sync(square, sums, square_side, wmma::mem_row_major);
  __syncwarp();
  for (unsigned i = threadIdx.x % warp_size; i < square_side * square_side; i += warp_size) {
    const unsigned row = corner.row + i / square_side;
    const unsigned column = corner.column + i % square_side;
    if (row < product.m && column < product.n) *product.c_at(row, column) = __float2half(square[i]);
  }
  __syncwarp();
}

static __global__ void __launch_bounds__(block_threads, 2) matmul_wmma(Product product) {
  using Tile = PlainTile<block_side, step_depth, chunk_length>;  // padded, against bank conflicts
  __shared__ Tile a_tile;
  __shared__ Tile b_tile;
  const Corner corner = BlockTiling(product).corner_of(blockIdx.x);
  const Corner mine = corner_of_warp();
  WmmaSums sums[warp_squares][warp_squares];
  for (auto& row : sums) {
    for (WmmaSums& square : row) wmma::fill_fragment(square, 0.0f);
  }

  for (unsigned first = 0; first < product.k; first += step_depth) {
    copy_tile<block_threads>(a_tile, product.a_from(corner.row).from(0, first));
    copy_tile<block_threads>(b_tile, product.b_from(corner.column).from(0, first));
    __syncthreads();
    for (unsigned k = 0; k < step_depth; k += square_side) {
      WmmaA a[warp_squares];
      WmmaB b[warp_squares];
      for (unsigned i = 0; i < warp_squares; ++i) {
        wmma::load_matrix_sync(a[i], a_tile.at(mine.row + i * square_side, k), Tile::pitch);
        wmma::load_matrix_sync(b[i], b_tile.at(mine.column + i * square_side, k), Tile::pitch);
      }
      for (unsigned i = 0; i < warp_squares; ++i) {
        for (unsigned j = 0; j < warp_squares; ++j) {
          wmma::mma_sync(sums[i][j], a[i], b[j], sums[i][j]);
        }
      }
    }
    __syncthreads();
  }

#pragma unroll
  for (unsigned i = 0; i < warp_squares; ++i) {
#pragma unroll
    for (unsigned j = 0; j < warp_squares; ++j) {
      const unsigned row = corner.row + mine.row + i * square_side;
      store_square(product, {row, corner.column + mine.column + j * square_side}, sums[i][j]);
    }
  }
}
