// A block can keep a whole row in its registers, if each thread holds a share of it.
#pragma once

#include <algorithm>
#include <initializer_list>

#include "../common/grid.cuh"
#include "../common/split.cuh"
#include "../common/warp.cuh"

constexpr unsigned share_length = 16;
constexpr unsigned most_threads = 1024;
constexpr unsigned longest_held_row = most_threads * share_length;

struct alignas(float4) Share {
  float values[share_length];
};

// A Pack is a float4, or a float where the rows do not suit one.
template <typename Pack>
constexpr unsigned pack_length = sizeof(Pack) / sizeof(float);  // NOLINT(bugprone-sizeof-*)

// Which column a value of this thread's share is. Neighbouring threads have neighbouring packs.
template <typename Pack>
__device__ unsigned column_of(unsigned i) {
  constexpr unsigned length = pack_length<Pack>;
  return (i / length * blockDim.x + threadIdx.x) * length + i % length;
}

template <typename Pack>
__device__ Share load_share(const float* row, unsigned columns, float past_the_end) {
  Share share;
#pragma unroll
  for (float& value : share.values) value = past_the_end;
#pragma unroll
  for (unsigned i = 0; i < share_length; i += pack_length<Pack>) {
    const unsigned column = column_of<Pack>(i);
    if (column >= columns) continue;
    *reinterpret_cast<Pack*>(&share.values[i]) = *reinterpret_cast<const Pack*>(row + column);
  }
  return share;
}

template <typename Pack>
__device__ void store_share(float* row, unsigned columns, const Share& share) {
#pragma unroll
  for (unsigned i = 0; i < share_length; i += pack_length<Pack>) {
    const unsigned column = column_of<Pack>(i);
    if (column >= columns) continue;
    *reinterpret_cast<Pack*>(row + column) = *reinterpret_cast<const Pack*>(&share.values[i]);
  }
}

inline unsigned threads_to_hold(unsigned columns) {
  return blocks_for(columns, warp_size * share_length) * warp_size;
}

inline bool rows_suit_float4(std::initializer_list<const float*> matrices, unsigned columns) {
  const auto is_aligned = [](const float* matrix) {
    return misalignment(matrix, sizeof(float4)) == 0;
  };
  return columns % 4 == 0 && std::all_of(matrices.begin(), matrices.end(), is_aligned);
}

// For the kernels that go along a row in a loop instead.
constexpr unsigned looping_threads = 256;
