#include <cuda_fp16.h>

#include "tensor_core.cuh"

// Every lane of the warp calls this. y is m by n, and the square starts at y[top][left].
__device__ void finish_square(const Accumulator& sums, unsigned top, unsigned left,
                              const float* bias, half* y, unsigned m, unsigned n) {
  // TODO: Add the bias to each of this lane's four pairs, apply ReLU, and store the pair in y.
}
