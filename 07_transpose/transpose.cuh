// The CPU's transpose, and the launches of the GPU's.
#pragma once

#include <cstddef>
#include <vector>

#include "../common/cuda_check.cuh"
#include "../common/grid.cuh"
#include "kernels.cuh"

template <typename T>
std::vector<T> transpose_on_cpu(const std::vector<T>& in, Shape shape) {
  std::vector<T> out(in.size());
  for (std::size_t i = 0; i < in.size(); ++i) {
    out[i % shape.columns * shape.rows + i / shape.columns] = in[i];
  }
  return out;
}

// The grid has one dimension, because its second holds only 65,535 blocks.
inline unsigned tiles_in(Shape shape, unsigned side) {
  return blocks_for(shape.rows, side) * blocks_for(shape.columns, side);
}

enum class Transpose { naive, tiled, padded, large };

// `block_size` is the naive rung's. The others' follows from their tile.
template <typename T>
void launch_transpose(Transpose kernel, const T* in, T* out, Shape shape, unsigned block_size) {
  if (shape.size() == 0) return;
  const unsigned small_tiles = tiles_in(shape, small_side);
  const unsigned large_tiles = tiles_in(shape, large_side);
  const dim3 small_block(small_side, block_height);
  const dim3 large_block(large_side, block_height);
  switch (kernel) {
    case Transpose::naive:
      transpose_naive<<<blocks_for(shape.size(), block_size), block_size>>>(in, out, shape);
      break;
    case Transpose::tiled:
      transpose_tiled<<<small_tiles, small_block>>>(in, out, shape);
      break;
    case Transpose::padded:
      transpose_padded<<<small_tiles, small_block>>>(in, out, shape);
      break;
    case Transpose::large:
      transpose_large<<<large_tiles, large_block>>>(in, out, shape);
      break;
  }
  CUDA_CHECK(cudaGetLastError());
}

struct TransposeRung {
  const char* name;
  Transpose kernel;
};

constexpr TransposeRung transpose_ladder[] = {{"transpose_naive", Transpose::naive},
                                              {"transpose_tiled", Transpose::tiled},
                                              {"transpose_padded", Transpose::padded},
                                              {"transpose_large", Transpose::large}};
