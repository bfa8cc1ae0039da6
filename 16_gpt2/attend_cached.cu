// Attention for one new query, with a block for each head.
#include <cstddef>

#include "../15_attention/online.cuh"
#include "../common/cuda_check.cuh"
#include "steps.cuh"
#include "vector_math.cuh"
#include "weights.hpp"

// A team of 8 lanes takes one position at a time, and each lane has a chunk of the head.
constexpr unsigned team_lanes = head_width / chunk_length;
constexpr unsigned teams = 64;

static __global__ void attend_cached_kernel(const float* query, KeysAndValues cache,
                                            const Cursor* cursor, float* y) {
  __shared__ float mixed_by_team[teams][head_width];
  const std::size_t width = gridDim.x * head_width;
  const unsigned team = threadIdx.x / team_lanes;
  const unsigned in_head = threadIdx.x % team_lanes * chunk_length;
  const unsigned column = blockIdx.x * head_width + in_head;
  const unsigned last = cursor->position;

  OnlineSoftmax softmax;
  float mixed[chunk_length] = {};
  // All teams take the same number of turns, since the shuffles need the whole warp.
  for (unsigned first = 0; first <= last; first += teams) {
    const std::size_t place = min(first + team, last) * width + column;
    const Chunk key = load_chunk(cache.keys + place);
    const Chunk value = load_chunk(cache.values + place);
    const float dot = warp_reduce<Sum, team_lanes>(chunk_times(key, query + column));
    const auto weights = softmax.add(first + team <= last ? dot * rsqrtf(head_width) : -INFINITY);
#pragma unroll
    for (unsigned i = 0; i < chunk_length; i += 2) {
      const float2 pair = __half22float2(value.pairs[i / 2]);
      mixed[i] = mixed[i] * weights.earlier + weights.latest * pair.x;
      mixed[i + 1] = mixed[i + 1] * weights.earlier + weights.latest * pair.y;
    }
  }

  // The teams bring their results to a common scale, and add them up.
  const float shrink = expf(softmax.largest - block_reduce<Max>(softmax.largest));
#pragma unroll
  for (unsigned i = 0; i < chunk_length; ++i) mixed_by_team[team][in_head + i] = mixed[i] * shrink;
  const float sum = block_reduce<Sum>(in_head == 0 ? softmax.sum * shrink : 0);  // has a barrier
  if (threadIdx.x >= head_width) return;
  float total = 0;
  for (const auto& row : mixed_by_team) total += row[threadIdx.x];
  y[blockIdx.x * head_width + threadIdx.x] = total / sum;
}

void attend_cached(const float* query, KeysAndValues cache, const Cursor* cursor, float* y,
                   unsigned heads, cudaStream_t stream) {
  attend_cached_kernel<<<heads, teams * team_lanes, 0, stream>>>(query, cache, cursor, y);
  CUDA_CHECK(cudaGetLastError());
}
