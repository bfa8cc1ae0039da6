#include <cmath>

#include "cuda_check.cuh"
#include "model_parts.cuh"
#include "reduce.cuh"

constexpr unsigned head_width = 64;
constexpr unsigned most_positions = 1024;

// A block for each head. There is only one query, so all its scores fit in shared memory.
__global__ void attend_kernel(const float* query, KeysAndValues cache, const Cursor* cursor,
                              float* y, unsigned width) {
  __shared__ float scores[most_positions];
  const unsigned count = cursor->position + 1;
  const unsigned first_column = blockIdx.x * head_width;

  // A warp for each position, so that its lanes read neighbouring elements of the key.
  const unsigned lane = threadIdx.x % warp_size;
  float largest = -INFINITY;
  for (unsigned p = threadIdx.x / warp_size; p < count; p += blockDim.x / warp_size) {
    float dot = 0;
    for (unsigned c = first_column + lane; c < first_column + head_width; c += warp_size) {
      dot += query[c] * __half2float(cache.keys[p * width + c]);
    }
    const float score = warp_reduce<Sum>(dot) / 8;
    if (lane == 0) scores[p] = score;
    largest = fmaxf(largest, score);
  }
  largest = block_reduce<Max>(largest);  // after its barriers, any thread may read any score

  // A thread for each position. With the largest taken off, no exp overflows and their sum is at
  // least 1.
  float sum = 0;
  for (unsigned p = threadIdx.x; p < count; p += blockDim.x) {
    scores[p] = expf(scores[p] - largest);
    sum += scores[p];
  }
  sum = block_reduce<Sum>(sum);

  // A thread for each column.
  if (threadIdx.x >= head_width) return;
  const unsigned column = first_column + threadIdx.x;
  float mixed = 0;
  for (unsigned p = 0; p < count; ++p) {
    mixed += scores[p] * __half2float(cache.values[p * width + column]);
  }
  y[column] = mixed / sum;
}

void attend_cached(const float* query, KeysAndValues cache, const Cursor* cursor, float* y,
                   unsigned heads, cudaStream_t stream) {
  attend_kernel<<<heads, 256, 0, stream>>>(query, cache, cursor, y, heads * head_width);
  CUDA_CHECK(cudaGetLastError());
}
