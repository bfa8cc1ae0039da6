#include <cmath>

#include "cuda_check.cuh"
#include "grid.cuh"
#include "model_parts.cuh"
#include "reduce.cuh"

constexpr unsigned block_rows = 8;

// The whole block calls it.
__device__ void block_norm(NormLayer norm, const float* x, float* y, unsigned width) {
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
}

// The whole warp calls it, and each lane gets the sum.
__device__ float row_times(WeightMatrix matrix, unsigned row, const float* x) {
  const half* weights = matrix.weights + row * matrix.columns;
  float sum = 0;
  for (unsigned i = threadIdx.x % warp_size; i < matrix.columns; i += warp_size) {
    sum += __half2float(weights[i]) * x[i];
  }
  return warp_reduce<Sum>(sum);
}

__global__ void norm_qkv_kernel(NormLayer norm, LinearLayer linear, const float* x,
                                const Cursor* cursor, float* query, KeysAndValues cache) {
  const unsigned width = linear.matrix.columns;
  extern __shared__ float normed[];
  block_norm(norm, x, normed, width);
  __syncthreads();

  // The rows are a multiple of 64, so every warp has one.
  const unsigned row = blockIdx.x * block_rows + threadIdx.x / warp_size;
  const float sum = row_times(linear.matrix, row, normed) + linear.bias[row];
  if (threadIdx.x % warp_size != 0) return;
  if (row < width) {
    query[row] = sum;
  } else {
    half* rows = row < 2 * width ? cache.keys : cache.values;
    rows[cursor->position * width + row % width] = __float2half(sum);
  }
}

void norm_qkv(NormLayer norm, LinearLayer linear, const float* x, const Cursor* cursor,
              float* query, KeysAndValues cache, cudaStream_t stream) {
  const unsigned blocks = linear.matrix.rows / block_rows;
  const unsigned threads = block_rows * warp_size;
  const unsigned bytes = linear.matrix.columns * sizeof(float);
  norm_qkv_kernel<<<blocks, threads, bytes, stream>>>(norm, linear, x, cursor, query, cache);
  CUDA_CHECK(cudaGetLastError());
}
