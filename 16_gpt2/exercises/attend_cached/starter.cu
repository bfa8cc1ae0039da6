#include <cmath>

#include "cuda_check.cuh"
#include "model_parts.cuh"
#include "reduce.cuh"

constexpr unsigned head_width = 64;
constexpr unsigned most_positions = 1024;

__global__ void attend_kernel(const float* query, KeysAndValues cache, const Cursor* cursor,
                              float* y, unsigned width) {
  // TODO: Find this head's scores, turn them into weights, and mix the values.
}

void attend_cached(const float* query, KeysAndValues cache, const Cursor* cursor, float* y,
                   unsigned heads, cudaStream_t stream) {
  // TODO: Launch a block for each head in the stream.
}
