// Rung 10: the online softmax a tile at a time, with both products on tensor cores.
#pragma once

#include <cuda_pipeline_primitives.h>

#include "../common/capability.cuh"
#include "../common/grid.cuh"
#include "../common/half_tiles.cuh"
#include "../common/tensor_core.cuh"
#include "heads.cuh"
#include "strip.cuh"

constexpr unsigned flash_warps = 4;
constexpr unsigned flash_threads = flash_warps * warp_size;
constexpr unsigned warp_strips = 2;
constexpr unsigned warp_queries = warp_strips * square_side;
constexpr unsigned block_queries = flash_warps * warp_queries;

// As many as a thread's registers have room for: 128 keys of width 64, or 64 of width 128.
template <unsigned width>
constexpr unsigned step_keys = 8192 / width;
template <unsigned width>
constexpr unsigned key_squares = step_keys<width> / square_side;

template <unsigned width>
struct FlashTiles {
  SwizzledTile<block_queries, width> queries;
  SwizzledTile<step_keys<width>, width> keys;
  SwizzledTile<step_keys<width>, width> values;
};

template <unsigned width>
using WarpScores = Accumulator[warp_strips][key_squares<width>];

template <unsigned width>
__device__ void add_scores(WarpScores<width>& scores, FlashTiles<width>& tiles, unsigned my_row) {
#pragma unroll
  for (unsigned column = 0; column < width; column += square_side) {
    Fragment queries[warp_strips];
#pragma unroll
    for (unsigned i = 0; i < warp_strips; ++i) {
      queries[i] = load_a(tiles.queries, my_row + i * square_side, column);
    }
#pragma unroll
    for (unsigned j = 0; j < key_squares<width>; ++j) {
      const Fragment keys = load_b(tiles.keys, j * square_side, column);
#pragma unroll
      for (unsigned i = 0; i < warp_strips; ++i) multiply_add(scores[i][j], queries[i], keys);
    }
  }
}

template <unsigned width>
__device__ void add_values(Strip<width> (&strips)[warp_strips], const WarpScores<width>& weights,
                           FlashTiles<width>& tiles) {
#pragma unroll
  for (unsigned j = 0; j < key_squares<width>; ++j) {
#pragma unroll
    for (unsigned square = 0; square < width / square_side; ++square) {
      const Fragment values =
          load_b_transposed(tiles.values, j * square_side, square * square_side);
#pragma unroll
      for (unsigned i = 0; i < warp_strips; ++i) {
        multiply_add(strips[i].mixed[square], as_fragment(weights[i][j]), values);
      }
    }
  }
}

// Starts to fill a tile with a head's rows, from `first` on.
template <typename Tile>
__device__ void start_copying_rows(Tile& tile, const half* rows, unsigned first, unsigned length) {
  const HalfMatrix matrix{rows, Tile::columns, length, Tile::columns};
  start_copying_tile<flash_threads>(tile, matrix.from(first, 0));
  __pipeline_commit();
}

__device__ inline void await_tiles() {
  __pipeline_wait_prior(0);
  __syncthreads();
}

template <unsigned width>
static __global__ void __launch_bounds__(flash_threads, 2) attention_flash(Heads heads) {
  extern __shared__ __align__(128) unsigned char flash_memory[];
  auto& tiles = *reinterpret_cast<FlashTiles<width>*>(flash_memory);
  // The last queries have the most keys. They go first, and the short blocks fill in at the end.
  const Heads head = heads.only(blockIdx.x % heads.count);
  const unsigned first_query = (gridDim.x - 1 - blockIdx.x) / heads.count * block_queries;
  const unsigned my_row = threadIdx.x / warp_size * warp_queries;
  const unsigned my_query = first_query + my_row;
  const unsigned keys = min(first_query + block_queries, head.length);
  Strip<width> strips[warp_strips];

  start_copying_rows(tiles.queries, head.queries, first_query, head.length);
  start_copying_rows(tiles.keys, head.keys, 0, head.length);
  for (unsigned key = 0; key < keys; key += step_keys<width>) {
    await_tiles();  // the keys are here, and nobody reads the last step's values any more
    start_copying_rows(tiles.values, head.values, key, head.length);
    WarpScores<width> scores = {};
    add_scores(scores, tiles, my_row);

    await_tiles();  // the values are here, and nobody reads these keys any more
    if (key + step_keys<width> < keys) {
      start_copying_rows(tiles.keys, head.keys, key + step_keys<width>, head.length);
    }
    if (key + step_keys < width >> my_query) {
#pragma unroll
      for (unsigned i = 0; i < warp_strips; ++i) {
#pragma unroll
        for (unsigned j = 0; j < key_squares<width>; ++j) {
          hide_later_keys(scores[i][j], my_query + i * square_side, key + j * square_side);
        }
      }
    }
#pragma unroll
    for (unsigned i = 0; i < warp_strips; ++i) strips[i].weigh(scores[i]);
    add_values(strips, scores, tiles);
  }
#pragma unroll
  for (unsigned i = 0; i < warp_strips; ++i) strips[i].store(head, my_query + i * square_side);
}

template <unsigned width>
void launch_flash_attention(const Heads& heads, cudaStream_t stream = nullptr) {
  constexpr int bytes = sizeof(FlashTiles<width>);
  const unsigned blocks = heads.count * blocks_for(heads.length, block_queries);
  allow_shared_memory(attention_flash<width>, bytes);
  attention_flash<width><<<blocks, flash_threads, bytes, stream>>>(heads);
}
