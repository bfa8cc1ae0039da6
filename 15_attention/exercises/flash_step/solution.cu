#include <cmath>

#include "reduce.cuh"
#include "tensor_core.cuh"

constexpr unsigned lanes_in_a_row = 4;

// Every lane of the warp calls this.
__device__ void weigh_scores(Accumulator& scores, float (&largest)[2], float (&sum)[2],
                             Accumulator& mixed) {
#pragma unroll
  for (unsigned row = 0; row < 2; ++row) {
    float2& left = scores.pairs[row];
    float2& right = scores.pairs[row + 2];
    // The row's lanes must agree on its largest score, as the next product adds up their weights.
    const float mine = fmaxf(fmaxf(left.x, left.y), fmaxf(right.x, right.y));
    const float raised = fmaxf(largest[row], warp_reduce<Max, lanes_in_a_row>(mine));
    const float shrink = expf(largest[row] - raised);
    largest[row] = raised;

    left = {expf(left.x - raised), expf(left.y - raised)};
    right = {expf(right.x - raised), expf(right.y - raised)};
    const float added = warp_reduce<Sum, lanes_in_a_row>(left.x + left.y + right.x + right.y);

    // All that was weighted by the old largest score shrinks alike.
    sum[row] = sum[row] * shrink + added;
#pragma unroll
    for (unsigned pair = row; pair < 4; pair += 2) {
      mixed.pairs[pair].x *= shrink;
      mixed.pairs[pair].y *= shrink;
    }
  }
}
