// A matrix times a vector. A block has a few rows, and each thread has its slice of all of them.
#pragma once

#include <cstddef>

#include "../common/grid.cuh"
#include "../common/halves.cuh"
#include "../common/model_parts.cuh"
#include "../common/reduce.cuh"
#include "slices.cuh"

constexpr unsigned block_rows = 8;

inline unsigned blocks_for_rows(WeightMatrix matrix) { return blocks_for(matrix.rows, block_rows); }

// The block's first threads each finish one of its rows.
__device__ inline unsigned my_row() { return blockIdx.x * block_rows + threadIdx.x; }

__device__ inline bool has_row(WeightMatrix matrix) {
  return threadIdx.x < block_rows && my_row() < matrix.rows;
}

class BlockRows {
 public:
  // Only starts the loads. Nothing waits for them until times() needs their values.
  __device__ explicit BlockRows(WeightMatrix matrix) {
#pragma unroll
    for (unsigned i = 0; i < block_rows; ++i) {
      const std::size_t row = blockIdx.x * block_rows + i;
      if (row >= matrix.rows || start_of_slice() >= matrix.columns) continue;
      chunks_[i] = load_chunk_once(matrix.weights + row * matrix.columns + start_of_slice());
    }
  }

  // The whole block must call it. A thread that has a row gets that row's sum.
  __device__ float times(const Slice& x) const {
    __shared__ float of_warps[warp_size][block_rows];
#pragma unroll
    for (unsigned i = 0; i < block_rows; ++i) {
      const float sum = warp_reduce<Sum>(dot(chunks_[i], x));
      if (threadIdx.x % warp_size == 0) of_warps[threadIdx.x / warp_size][i] = sum;
    }
    __syncthreads();
    if (threadIdx.x >= block_rows) return 0;
    float sum = 0;
    for (unsigned warp = 0; warp < blockDim.x / warp_size; ++warp)
      sum += of_warps[warp][threadIdx.x];
    return sum;
  }

 private:
  Chunk chunks_[block_rows] = {};
};
