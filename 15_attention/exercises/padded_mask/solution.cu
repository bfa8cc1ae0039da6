#include <cmath>
#include <cstddef>

#include "reduce.cuh"

// A block of one warp for each query.
__global__ void softmax_kernel(const float* scores, float* weights, unsigned length,
                               unsigned padding) {
  const unsigned query = blockIdx.x;
  const float* x = scores + std::size_t{query} * length;
  float* y = weights + std::size_t{query} * length;
  const auto masked = [&](unsigned key) {
    return padding <= key && key <= query ? x[key] : -INFINITY;
  };

  // With no key in sight, the largest score would be -INFINITY, which less itself is NaN.
  if (query < padding) {
    for (unsigned key = threadIdx.x; key < length; key += warp_size) y[key] = 0;
    return;
  }

  float largest = -INFINITY;
  for (unsigned key = threadIdx.x; key < length; key += warp_size) {
    largest = fmaxf(largest, masked(key));
  }
  largest = warp_reduce<Max>(largest);

  float sum = 0;
  for (unsigned key = threadIdx.x; key < length; key += warp_size) {
    sum += expf(masked(key) - largest);
  }
  sum = warp_reduce<Sum>(sum);

  for (unsigned key = threadIdx.x; key < length; key += warp_size) {
    y[key] = expf(masked(key) - largest) / sum;
  }
}

// scores and weights are length by length, in device memory.
void masked_softmax(const float* scores, float* weights, unsigned length, unsigned padding) {
  softmax_kernel<<<length, warp_size>>>(scores, weights, length, padding);
}
