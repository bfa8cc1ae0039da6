// The online softmax of 16 queries at once, in the layout of the tensor cores' sums.
#pragma once

#include <cuda_fp16.h>

#include <cfloat>
#include <cmath>
#include <cstddef>

#include "../common/reduce.cuh"
#include "../common/tensor_core.cuh"
#include "heads.cuh"

// One instruction, where exp2f takes more to get tiny results right. Here they would not matter.
__device__ inline float quick_exp2(float x) {
  float power = 0;
  asm("ex2.approx.ftz.f32 %0, %1;" : "=f"(power) : "f"(x));
  return power;
}

// Hides the keys that come after each query. The square's corner is at this query and this key.
__device__ inline void hide_later_keys(Accumulator& scores, unsigned query, unsigned key) {
#pragma unroll
  for (unsigned pair = 0; pair < 4; ++pair) {
    const unsigned my_query = query + row_of_pair(pair);
    const unsigned my_key = key + column_of_pair(pair);
    if (my_key > my_query) scores.pairs[pair].x = -INFINITY;
    if (my_key + 1 > my_query) scores.pairs[pair].y = -INFINITY;
  }
}

// A lane has pairs in two of the 16 rows: pairs 0 and 2 of each square in one, and 1 and 3 in the
// other. It shares those rows with its three neighbours.
template <unsigned width>
struct Strip {
  static constexpr unsigned lanes_in_a_row = 4;
  Accumulator mixed[width / square_side] = {};
  float largest[2] = {-FLT_MAX, -FLT_MAX};
  float sum[2] = {};  // of this lane's weights only, until the end

  // Turns more scores into weights, and shrinks what was mixed before to match them.
  template <unsigned squares>
  __device__ void weigh(Accumulator (&scores)[squares]) {
    const float scale = float{M_LOG2E} / sqrtf(width);  // exp(x) is exp2(x * log2(e))
#pragma unroll
    for (unsigned row = 0; row < 2; ++row) {
      float top = largest[row];
      for_row(scores, row, [&](float score) { top = fmaxf(top, score); });
      top = warp_reduce<Max, lanes_in_a_row>(top);

      const float shrink = quick_exp2((largest[row] - top) * scale);
      for_row(mixed, row, [&](float& value) { value *= shrink; });
      sum[row] *= shrink;
      largest[row] = top;

      const float offset = top * scale;
      for_row(scores, row, [&](float& score) {
        score = quick_exp2(score * scale - offset);
        sum[row] += score;
      });
    }
  }

  __device__ void store(const Heads& head, unsigned first_query) {
#pragma unroll
    for (unsigned row = 0; row < 2; ++row) {
      const float scale = 1 / warp_reduce<Sum, lanes_in_a_row>(sum[row]);
      for_row(mixed, row, [&](float& value) { value *= scale; });
    }
#pragma unroll
    for (unsigned square = 0; square < width / square_side; ++square) {
#pragma unroll
      for (unsigned pair = 0; pair < 4; ++pair) {
        const std::size_t query = first_query + row_of_pair(pair);
        if (query >= head.length) continue;
        half* out = head.out + query * width + square * square_side + column_of_pair(pair);
        *reinterpret_cast<half2*>(out) = __float22half2_rn(mixed[square].pairs[pair]);
      }
    }
  }

  template <unsigned count, typename Visit>
  __device__ static void for_row(Accumulator (&squares)[count], unsigned row, Visit visit) {
#pragma unroll
    for (Accumulator& square : squares) {
      visit(square.pairs[row].x);
      visit(square.pairs[row].y);
      visit(square.pairs[row + 2].x);
      visit(square.pairs[row + 2].y);
    }
  }
};
