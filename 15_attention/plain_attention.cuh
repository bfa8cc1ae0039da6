// Rung 8: attention as its formula reads, in three kernels with all the scores in memory between.
#pragma once

#include <cmath>
#include <cstddef>

#include "../common/cuda_check.cuh"
#include "../common/grid.cuh"
#include "heads.cuh"
#include "softmax.cuh"

// A block for each query. No token may look at a later one.
static __global__ void score_keys(Heads head, float* scores) {
  const std::size_t query = blockIdx.x;
  const half* q = head.queries + query * head.width;
  for (std::size_t key = threadIdx.x; key < head.length; key += blockDim.x) {
    float score = -INFINITY;
    if (key <= query) {
      const half* k = head.keys + key * head.width;
      float dot = 0;
      for (unsigned i = 0; i < head.width; ++i) dot += __half2float(q[i]) * __half2float(k[i]);
      score = dot * rsqrtf(head.width);
    }
    scores[query * head.length + key] = score;
  }
}

// A block for each query, and a thread for each column.
static __global__ void mix_values(Heads head, const float* weights) {
  const std::size_t query = blockIdx.x;
  float sum = 0;
  for (std::size_t key = 0; key <= query; ++key) {
    const float value = __half2float(head.values[key * head.width + threadIdx.x]);
    sum += weights[query * head.length + key] * value;
  }
  head.out[query * head.width + threadIdx.x] = __float2half(sum);
}

// `scores` is room for length * length floats, which the heads use in turn.
inline void launch_plain_attention(const Heads& heads, float* scores) {
  for (unsigned head = 0; head < heads.count; ++head) {
    score_keys<<<heads.length, looping_threads>>>(heads.only(head), scores);
    launch_softmax(Softmax::registers, scores, scores, heads.length, heads.length);
    mix_values<<<heads.length, heads.width>>>(heads.only(head), scores);
  }
}
