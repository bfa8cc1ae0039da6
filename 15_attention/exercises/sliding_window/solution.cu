#include <cfloat>
#include <cmath>

#include "grid.cuh"
#include "reduce.cuh"

constexpr unsigned width = 32;
constexpr unsigned warps = 4;  // of a block

// A warp for each query, and a lane for each column.
__global__ void attention_kernel(const float* q, const float* k, const float* v, float* out,
                                 unsigned length, unsigned window) {
  const unsigned query = blockIdx.x * warps + threadIdx.x / warp_size;
  const unsigned lane = threadIdx.x % warp_size;
  if (query >= length) return;
  const float scaled_q = q[query * width + lane] * rsqrtf(width);
  // Compare before subtracting, since an unsigned difference cannot go below 0.
  const unsigned first = query < window ? 0 : query - window + 1;

  float largest = -FLT_MAX;
  float sum = 0;
  float mixed = 0;
  for (unsigned key = first; key <= query; ++key) {
    const float score = warp_reduce<Sum>(scaled_q * k[key * width + lane]);
    const float raised = fmaxf(largest, score);
    const float shrink = expf(largest - raised);
    const float weight = expf(score - raised);
    // Both totals are measured from the largest score, so both shrink when it rises.
    sum = sum * shrink + weight;
    mixed = mixed * shrink + weight * v[key * width + lane];
    largest = raised;
  }
  out[query * width + lane] = mixed / sum;
}

// All four arrays are length by width, in device memory.
void window_attention(const float* q, const float* k, const float* v, float* out, unsigned length,
                      unsigned window) {
  attention_kernel<<<blocks_for(length, warps), warps * warp_size>>>(q, k, v, out, length, window);
}
