// Transposes a matrix that is stored row by row: out[column][row] = in[row][column].
#pragma once

#include <cstddef>

#include "../common/grid.cuh"

// The shape of the input. The output has `columns` rows of `rows` elements.
struct Shape {
  std::size_t rows;
  std::size_t columns;

  __host__ __device__ std::size_t size() const { return rows * columns; }
};

// Rung 1: one element per thread. A warp reads along a row, and so writes down a column.
template <typename T>
__global__ void transpose_naive(const T* in, T* out, Shape shape) {
  const std::size_t i = std::size_t{blockIdx.x} * blockDim.x + threadIdx.x;
  const std::size_t row = i / shape.columns;
  const std::size_t column = i % shape.columns;
  if (i < shape.size()) out[column * shape.rows + row] = in[i];
}

// The other rungs give each block one tile of the input. A block is as wide as its tile.
constexpr unsigned block_height = 8;

// The part of the input that this block moves. At the matrix's edges it is less than a whole tile.
struct Window {
  std::size_t top;
  std::size_t left;
  unsigned height;
  unsigned width;
};

// Consecutive blocks go down the input, so that they write side by side in the output.
__device__ inline Window window_of_block(Shape shape, unsigned side) {
  const auto tiles_down = static_cast<unsigned>(ceil_div(shape.rows, side));
  const std::size_t top = std::size_t{blockIdx.x % tiles_down} * side;
  const std::size_t left = std::size_t{blockIdx.x / tiles_down} * side;
  return {top, left, static_cast<unsigned>(min(shape.rows - top, std::size_t{side})),
          static_cast<unsigned>(min(shape.columns - left, std::size_t{side}))};
}

// Reads rows of the input into rows of the tile. All of a thread's loads start before it waits.
template <typename T, unsigned Side, unsigned Pitch>
__device__ void load_tile(T (&tile)[Side][Pitch], const T* in, Shape shape, Window window) {
  const unsigned column = threadIdx.x;
  T loaded[Side / block_height] = {};
#pragma unroll
  for (unsigned k = 0; k < Side / block_height; ++k) {
    const unsigned row = k * block_height + threadIdx.y;
    if (row < window.height && column < window.width) {
      loaded[k] = in[(window.top + row) * shape.columns + window.left + column];
    }
  }
#pragma unroll
  for (unsigned k = 0; k < Side / block_height; ++k) {
    tile[k * block_height + threadIdx.y][column] = loaded[k];
  }
}

// Writes columns of the tile to rows of the output: now threadIdx.x runs down the tile.
template <typename T, unsigned Side, unsigned Pitch>
__device__ void store_tile(T (&tile)[Side][Pitch], T* out, Shape shape, Window window) {
  const unsigned row = threadIdx.x;
#pragma unroll
  for (unsigned k = 0; k < Side / block_height; ++k) {
    const unsigned column = k * block_height + threadIdx.y;
    if (row < window.height && column < window.width) {
      out[(window.left + column) * shape.rows + window.top + row] = tile[row][column];
    }
  }
}

template <unsigned Side, unsigned Padding, typename T>
__device__ void transpose_tile(const T* in, T* out, Shape shape) {
  __shared__ T tile[Side][Side + Padding];
  const Window window = window_of_block(shape, Side);
  load_tile(tile, in, shape, window);
  __syncthreads();  // each thread is about to read what others wrote
  store_tile(tile, out, shape, window);
}

// Rung 2: the turn happens in shared memory, so a warp both reads and writes along rows.
constexpr unsigned small_side = 32;

template <typename T>
__global__ void transpose_tiled(const T* in, T* out, Shape shape) {
  transpose_tile<small_side, 0>(in, out, shape);
}

// Rung 3: one unused element in each row spreads a column over all the banks.
template <typename T>
__global__ void transpose_padded(const T* in, T* out, Shape shape) {
  transpose_tile<small_side, 1>(in, out, shape);
}

// Rung 4: a larger tile means longer runs of memory, and more loads on their way per barrier.
constexpr unsigned large_side = 64;

template <typename T>
__global__ void transpose_large(const T* in, T* out, Shape shape) {
  transpose_tile<large_side, 1>(in, out, shape);
}
