// What several of the model's kernels do to one vector.
#pragma once

#include <cmath>
#include <cstddef>

#include "../common/grid.cuh"
#include "../common/halves.cuh"
#include "../common/model_parts.cuh"
#include "../common/reduce.cuh"

// In a kernel that multiplies by a matrix, each warp has one row.
constexpr unsigned block_rows = 8;
constexpr unsigned row_threads = block_rows * warp_size;

inline unsigned blocks_for_rows(WeightMatrix matrix) { return blocks_for(matrix.rows, block_rows); }
__device__ inline unsigned row_of_warp() {
  return blockIdx.x * block_rows + threadIdx.x / warp_size;
}
__device__ inline bool is_first_lane() { return threadIdx.x % warp_size == 0; }

__device__ inline float chunk_times(Chunk chunk, const float* x) {
  const float4 low = *reinterpret_cast<const float4*>(x);
  const float4 high = *reinterpret_cast<const float4*>(x + 4);
  const float2 a = __half22float2(chunk.pairs[0]);
  const float2 b = __half22float2(chunk.pairs[1]);
  const float2 c = __half22float2(chunk.pairs[2]);
  const float2 d = __half22float2(chunk.pairs[3]);
  return (a.x * low.x + a.y * low.y + b.x * low.z + b.y * low.w) +
         (c.x * high.x + c.y * high.y + d.x * high.z + d.y * high.w);
}

// The whole warp calls it, and each lane gets the sum. A lane starts a batch of loads before it
// uses the first, because these kernels are too short to hide latency in any other way.
__device__ inline float row_times(WeightMatrix matrix, unsigned row, const float* x) {
  constexpr unsigned batch = 3;
  constexpr unsigned stride = warp_size * chunk_length;
  const half* weights = matrix.weights + std::size_t{row} * matrix.columns;
  float sum = 0;
  for (unsigned first = threadIdx.x % warp_size * chunk_length; first < matrix.columns;
       first += batch * stride) {
    Chunk chunks[batch] = {};
#pragma unroll
    for (unsigned i = 0; i < batch; ++i) {
      const unsigned column = first + i * stride;
      if (column < matrix.columns) chunks[i] = load_chunk(weights + column);
    }
#pragma unroll
    for (unsigned i = 0; i < batch; ++i) {
      const unsigned column = first + i * stride;
      if (column < matrix.columns) sum += chunk_times(chunks[i], x + column);
    }
  }
  return warp_reduce<Sum>(sum);
}

// The whole block calls it, and afterwards any thread may read all of y.
__device__ inline void block_norm(NormLayer norm, const float* x, float* y, unsigned width) {
  float sum = 0;
  for (unsigned i = threadIdx.x; i < width; i += blockDim.x) sum += x[i];
  const float mean = block_reduce<Sum>(sum) / width;

  float squares = 0;
  for (unsigned i = threadIdx.x; i < width; i += blockDim.x) {
    squares += (x[i] - mean) * (x[i] - mean);
  }
  const float scale = rsqrtf(block_reduce<Sum>(squares) / width + norm_epsilon);

  for (unsigned i = threadIdx.x; i < width; i += blockDim.x) {
    y[i] = (x[i] - mean) * scale * norm.gain[i] + norm.bias[i];
  }
  __syncthreads();
}

// GPT-2's activation: near x for a large x, and near 0 for a negative one.
__device__ inline float gelu(float x) {
  constexpr float root_of_2_over_pi = 0.7978845608f;
  return 0.5f * x * (1 + tanhf(root_of_2_over_pi * (x + 0.044715f * x * x * x)));
}
