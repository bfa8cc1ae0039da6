#include <cuda_fp16.h>

#include "tensor_core.cuh"

// Every lane of the warp calls this. y is m by n, and the square starts at y[top][left].
__device__ void finish_square(const Accumulator& sums, unsigned top, unsigned left,
                              const float* bias, half* y, unsigned m, unsigned n) {
#pragma unroll
  for (unsigned pair = 0; pair < 4; ++pair) {
    const unsigned row = top + row_of_pair(pair);
    const unsigned column = left + column_of_pair(pair);
    // column and n are both even, so a pair is wholly inside or wholly outside, and is aligned.
    if (row >= m || column >= n) continue;
    const float first = fmaxf(sums.pairs[pair].x + bias[column], 0.0F);
    const float second = fmaxf(sums.pairs[pair].y + bias[column + 1], 0.0F);
    *reinterpret_cast<half2*>(y + row * n + column) = __floats2half2_rn(first, second);
  }
}
