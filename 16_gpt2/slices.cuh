// A block holds a vector in its registers: each thread has a slice of 8 neighbouring elements.
//
// The model's kernels last a few microseconds, most of which they wait for memory. So they have no
// loops over it. A thread starts all its loads at the top, and waits only once.
#pragma once

#include <cmath>

#include "../common/grid.cuh"
#include "../common/halves.cuh"
#include "../common/model_parts.cuh"
#include "../common/reduce.cuh"

struct Slice {
  float values[chunk_length];
};

// So a vector has at most 8192 elements, and the model is at most a quarter as wide. The kernels
// put a 1 after this in __launch_bounds__, or the compiler would delay loads to save registers.
constexpr unsigned most_slices = 1024;

inline unsigned threads_for_slices(unsigned width) {
  return blocks_for(width, warp_size * chunk_length) * warp_size;
}

__device__ inline unsigned start_of_slice() { return threadIdx.x * chunk_length; }

__device__ inline Slice load_slice(const float* source) {
  const float4 low = *reinterpret_cast<const float4*>(source);
  const float4 high = *reinterpret_cast<const float4*>(source + 4);
  return {{low.x, low.y, low.z, low.w, high.x, high.y, high.z, high.w}};
}

// Zeros, for a thread past the vector's end.
__device__ inline Slice my_slice(const float* vector, unsigned width) {
  return start_of_slice() < width ? load_slice(vector + start_of_slice()) : Slice{};
}

__device__ inline float dot(const Chunk& chunk, const Slice& slice) {
  float sum = 0;
#pragma unroll
  for (unsigned i = 0; i < chunk_length; i += 2) {
    const float2 pair = __half22float2(chunk.pairs[i / 2]);
    sum += pair.x * slice.values[i];
    sum += pair.y * slice.values[i + 1];
  }
  return sum;
}

// This thread's slice of norm(x). The whole block must call it.
__device__ inline Slice my_normed_slice(NormLayer norm, const float* x, unsigned width) {
  Slice slice = my_slice(x, width);
  const Slice gain = my_slice(norm.gain, width);
  const Slice bias = my_slice(norm.bias, width);

  float sum = 0;
#pragma unroll
  for (const float value : slice.values) sum += value;
  const float mean = block_reduce<Sum>(sum) / width;

  float squares = 0;
#pragma unroll
  for (float& value : slice.values) {
    value -= mean;
    squares += value * value;
  }
  const float variance = block_reduce<Sum>(start_of_slice() < width ? squares : 0) / width;
  const float scale = rsqrtf(variance + norm_epsilon);

#pragma unroll
  for (unsigned i = 0; i < chunk_length; ++i) {
    slice.values[i] = slice.values[i] * scale * gain.values[i] + bias.values[i];
  }
  return slice;
}
