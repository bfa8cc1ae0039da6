// Stage 08's reductions, in the form in which every thread gets the result.
#pragma once

#include <cuda_runtime.h>

#include <cmath>

#include "warp.cuh"

struct Sum {
  static constexpr float neutral = 0;
  __device__ static float of(float a, float b) { return a + b; }
};

struct Max {
  static constexpr float neutral = -INFINITY;
  __device__ static float of(float a, float b) { return fmaxf(a, b); }
};

// Over each group of `lanes` neighbours, which is a power of two. The whole warp must call it.
template <typename Operation, unsigned lanes = warp_size>
__device__ float warp_reduce(float value) {
#pragma unroll
  for (unsigned distance = lanes / 2; distance > 0; distance /= 2) {
    value = Operation::of(value, __shfl_xor_sync(all_lanes, value, distance));
  }
  return value;
}

// The whole block must call it. The block is one-dimensional, and made of whole warps.
template <typename Operation>
__device__ float block_reduce(float value) {
  __shared__ float of_warps[warp_size];
  const unsigned lane = threadIdx.x % warp_size;
  value = warp_reduce<Operation>(value);
  if (lane == 0) of_warps[threadIdx.x / warp_size] = value;
  __syncthreads();
  value = lane < blockDim.x / warp_size ? of_warps[lane] : Operation::neutral;
  __syncthreads();  // the next call will write to the same array
  return warp_reduce<Operation>(value);
}
