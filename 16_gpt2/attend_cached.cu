// Attention for one new query, with a block for each head.
#include <cstddef>

#include "../15_attention/online.cuh"
#include "early_start.cuh"
#include "slices.cuh"
#include "steps.cuh"
#include "weights.hpp"

// A team of 8 lanes takes one position at a time, and each lane has a chunk of the head.
constexpr unsigned team_lanes = head_width / chunk_length;
constexpr unsigned teams = 64;
constexpr unsigned batch = 4;  // the positions whose loads a team starts together

static __global__ void __launch_bounds__(teams* team_lanes, 1)
    attend_cached_kernel(const float* query, KeysAndValues cache, const Cursor* cursor, float* y) {
  __shared__ float mixed_by_team[teams][head_width];
  const std::size_t width = gridDim.x * head_width;
  const unsigned team = threadIdx.x / team_lanes;
  const unsigned in_head = threadIdx.x % team_lanes * chunk_length;
  const unsigned column = blockIdx.x * head_width + in_head;
  await_earlier_kernels();
  const unsigned last = cursor->position;
  const Slice my_query = load_slice(query + column);

  OnlineSoftmax softmax;
  float mixed[chunk_length] = {};
  // All teams take the same number of turns, since the shuffles need the whole warp.
  for (unsigned first = 0; first <= last; first += batch * teams) {
    Chunk keys[batch];
    Chunk values[batch];
#pragma unroll
    for (unsigned turn = 0; turn < batch; ++turn) {
      const std::size_t place = min(first + turn * teams + team, last) * width + column;
      keys[turn] = load_chunk(cache.keys + place);
      values[turn] = load_chunk(cache.values + place);
    }
#pragma unroll
    for (unsigned turn = 0; turn < batch; ++turn) {
      const float score =
          warp_reduce<Sum, team_lanes>(dot(keys[turn], my_query)) / sqrtf(head_width);
      const auto weights = softmax.add(first + turn * teams + team <= last ? score : -INFINITY);
#pragma unroll
      for (unsigned i = 0; i < chunk_length; i += 2) {
        const float2 pair = __half22float2(values[turn].pairs[i / 2]);
        mixed[i] = mixed[i] * weights.earlier + weights.latest * pair.x;
        mixed[i + 1] = mixed[i + 1] * weights.earlier + weights.latest * pair.y;
      }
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
  launch_early(attend_cached_kernel, {heads, teams * team_lanes, stream}, query, cache, cursor, y);
}
