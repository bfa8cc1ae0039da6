// Launches the sum's kernels.
#pragma once

#include <algorithm>
#include <cstddef>

#include "../common/cuda_check.cuh"
#include "../common/grid.cuh"
#include "../common/split.cuh"
#include "kernels.cuh"

enum class Sum { racy, atomic, tree, shuffle, strided, wide };

// About 16 elements for each thread, but never so many blocks that their atomics add up to much
// time or much rounding.
inline unsigned few_blocks_for(std::size_t n, unsigned block_size) {
  constexpr unsigned most_blocks = 4096;
  return std::min(blocks_for(n, 16 * block_size), most_blocks);
}

// Sets *total to the sum of n floats. `block_size` is a power of two from 32 to 1024.
inline void launch_sum(Sum kernel, const float* data, std::size_t n, float* total,
                       unsigned block_size) {
  CUDA_CHECK(cudaMemsetAsync(total, 0, sizeof(float)));
  if (n == 0) return;
  const unsigned blocks = blocks_for(n, block_size);
  const unsigned few_blocks = few_blocks_for(n, block_size);
  switch (kernel) {
    case Sum::racy:
      sum_racy<<<blocks, block_size>>>(data, n, total);
      break;
    case Sum::atomic:
      sum_atomic<<<blocks, block_size>>>(data, n, total);
      break;
    case Sum::tree:
      sum_tree<<<blocks, block_size>>>(data, n, total);
      break;
    case Sum::shuffle:
      sum_shuffle<<<blocks, block_size>>>(data, n, total);
      break;
    case Sum::strided:
      sum_strided<<<few_blocks, block_size>>>(data, n, total);
      break;
    case Sum::wide:
      sum_wide<<<few_blocks, block_size>>>(data, split_into<float4>(data, n), total);
      break;
  }
  CUDA_CHECK(cudaGetLastError());
}

struct SumRung {
  const char* name;
  Sum kernel;
};

constexpr SumRung racy_rung{"sum_racy", Sum::racy};
constexpr SumRung sum_ladder[] = {{"sum_atomic", Sum::atomic},
                                  {"sum_tree", Sum::tree},
                                  {"sum_shuffle", Sum::shuffle},
                                  {"sum_strided", Sum::strided},
                                  {"sum_wide", Sum::wide}};
