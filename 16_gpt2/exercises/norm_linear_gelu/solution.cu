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

__device__ float gelu(float v) {
  return 0.5f * v * (1 + tanhf(0.7978845608f * (v + 0.044715f * v * v * v)));
}

// Each block works out the norm for itself, which is quicker than to wait for another kernel.
__global__ void fused_kernel(NormLayer norm, LinearLayer linear, const float* x, float* y) {
  extern __shared__ float normed[];
  block_norm(norm, x, normed, linear.matrix.columns);
  __syncthreads();

  // Only now may a warp with no row leave, since the norm needed all the threads.
  const unsigned row = blockIdx.x * block_rows + threadIdx.x / warp_size;
  if (row >= linear.matrix.rows) return;
  const float sum = row_times(linear.matrix, row, normed);
  if (threadIdx.x % warp_size == 0) y[row] = gelu(sum + linear.bias[row]);
}

void norm_linear_gelu(NormLayer norm, LinearLayer linear, const float* x, float* y,
                      cudaStream_t stream) {
  const unsigned blocks = blocks_for(linear.matrix.rows, block_rows);
  const unsigned bytes = linear.matrix.columns * sizeof(float);
  fused_kernel<<<blocks, block_rows * warp_size, bytes, stream>>>(norm, linear, x, y);
  CUDA_CHECK(cudaGetLastError());
}
