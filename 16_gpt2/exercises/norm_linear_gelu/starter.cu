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

__device__ float normed[1600];

__global__ void norm_kernel(NormLayer norm, const float* x, unsigned width) {
  block_norm(norm, x, normed, width);
}

__global__ void linear_kernel(LinearLayer linear, float* y) {
  const unsigned row = blockIdx.x * block_rows + threadIdx.x / warp_size;
  if (row >= linear.matrix.rows) return;
  const float sum = row_times(linear.matrix, row, normed);
  if (threadIdx.x % warp_size == 0) y[row] = sum + linear.bias[row];
}

__global__ void gelu_kernel(float* y, unsigned rows) {
  const unsigned row = blockIdx.x * blockDim.x + threadIdx.x;
  if (row < rows) y[row] = gelu(y[row]);
}

void norm_linear_gelu(NormLayer norm, LinearLayer linear, const float* x, float* y,
                      cudaStream_t stream) {
  // TODO: Do all this with one launch.
  constexpr unsigned threads = block_rows * warp_size;
  const unsigned rows = linear.matrix.rows;
  norm_kernel<<<1, threads, 0, stream>>>(norm, x, linear.matrix.columns);
  linear_kernel<<<blocks_for(rows, block_rows), threads, 0, stream>>>(linear, y);
  gelu_kernel<<<blocks_for(rows, threads), threads, 0, stream>>>(y, rows);
  CUDA_CHECK(cudaGetLastError());
}
