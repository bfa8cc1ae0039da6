#include <cfloat>
#include <cmath>

#include "grid.cuh"
#include "reduce.cuh"

constexpr unsigned width = 32;

__global__ void attention_kernel(const float* q, const float* k, const float* v, float* out,
                                 unsigned length, unsigned window) {
  // TODO: Go through the keys of this query's window, and mix their values with an online softmax.
}

// All four arrays are length by width, in device memory.
void window_attention(const float* q, const float* k, const float* v, float* out, unsigned length,
                      unsigned window) {
  // TODO: Launch a warp for each query.
}
