#include <cmath>

#include "reduce.cuh"
#include "tensor_core.cuh"

// Every lane of the warp calls this.
__device__ void weigh_scores(Accumulator& scores, float (&largest)[2], float (&sum)[2],
                             Accumulator& mixed) {
  // TODO: For each of this lane's two rows, raise largest, turn the scores into weights, and
  // bring sum and mixed up to date.
}
