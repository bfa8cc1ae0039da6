// Tiles of halves in shared memory, and how a block fills them. Stage 14 explains them.
#pragma once

#include <cuda_fp16.h>

#include <cstddef>

#include "capability.cuh"
#include "halves.cuh"
#include "tensor_core.cuh"

// Stored row by row, with `padding` unused halves after each.
template <unsigned height, unsigned width, unsigned padding = 0>
struct alignas(32) PlainTile {
  static constexpr unsigned rows = height;
  static constexpr unsigned columns = width;
  static constexpr unsigned pitch = width + padding;
  half cells[rows][pitch];

  __device__ half* at(unsigned row, unsigned column) { return &cells[row][column]; }
};

// Each row has its chunks in another order, so that a chunk of 8 rows meets every bank once.
template <unsigned height, unsigned width>
struct alignas(128) SwizzledTile {
  static_assert(width % (8 * chunk_length) == 0, "the chunks change places in groups of 8");
  static constexpr unsigned rows = height;
  static constexpr unsigned columns = width;
  half cells[rows][columns];

  __device__ half* at(unsigned row, unsigned column) {
    return &cells[row][column ^ (row % 8 * chunk_length)];
  }
};

// A matrix in global memory, or what is left of it from some element on. Each of its rows starts
// at a multiple of 16 bytes, and is made of whole chunks.
struct HalfMatrix {
  const half* corner;
  unsigned pitch;
  unsigned rows;
  unsigned columns;

  __device__ HalfMatrix from(unsigned row, unsigned column) const {
    return {corner + std::size_t{row} * pitch + column, pitch, rows - row, columns - column};
  }
};

// Calls copy(destination, source, is_inside) for this thread's chunks of the tile.
template <unsigned threads, typename Tile, typename Copy>
__device__ void for_my_chunks(Tile& tile, HalfMatrix matrix, Copy copy) {
  constexpr unsigned chunks_across = Tile::columns / chunk_length;
  const unsigned row = threadIdx.x / chunks_across;
  const unsigned column = threadIdx.x % chunks_across * chunk_length;
  const half* source = matrix.from(row, column).corner;
#pragma unroll
  for (unsigned down = 0; down < Tile::rows; down += threads / chunks_across) {
    copy(tile.at(row + down, column), source + std::size_t{down} * matrix.pitch,
         row + down < matrix.rows && column < matrix.columns);
  }
}

// The block's `threads` threads fill the tile from the matrix's corner, with zeros past its edges.
template <unsigned threads, typename Tile>
__device__ void copy_tile(Tile& tile, HalfMatrix matrix) {
  for_my_chunks<threads>(tile, matrix, [](half* destination, const half* source, bool is_inside) {
    *reinterpret_cast<uint4*>(destination) =
        is_inside ? *reinterpret_cast<const uint4*>(source) : uint4{};
  });
}

// The same, but it only starts the copies. They pass through no register, and need capability 8.0.
template <unsigned threads, typename Tile>
__device__ void start_copying_tile(Tile& tile, HalfMatrix matrix) {
  for_my_chunks<threads>(tile, matrix, [](half* destination, const half* source, bool is_inside) {
    if constexpr (compiled_capability < ampere) {
      __trap();
    } else {
      const unsigned address = shared_address(destination);
      const unsigned bytes_to_read = is_inside ? 16 : 0;  // the others become zeros
      asm volatile("cp.async.cg.shared.global [%0], [%1], 16, %2;" ::"r"(address), "l"(source),
                   "r"(bytes_to_read)
                   : "memory");
    }
  });
}
