#include "cuda_check.cuh"
#include "grid.cuh"
#include "model_parts.cuh"
#include "reduce.cuh"

constexpr unsigned block_rows = 8;

// TODO: Mend the three mistakes that came with giving each row a warp.
__global__ void add_linear_kernel(LinearLayer linear, const float* x, float* y) {
  const WeightMatrix matrix = linear.matrix;
  const unsigned row = blockIdx.x * block_rows + threadIdx.x / warp_size;
  const unsigned lane = threadIdx.x % warp_size;
  if (row >= matrix.rows || lane >= matrix.columns) return;
  const half* weights = matrix.weights + row * matrix.columns;
  float sum = linear.bias[row];
  for (unsigned i = lane; i < matrix.columns; i += warp_size) {
    sum += __half2float(weights[i]) * x[i];
  }
  y[row] += warp_reduce<Sum>(sum);
}

void add_linear(LinearLayer linear, const float* x, float* y, cudaStream_t stream) {
  const unsigned blocks = blocks_for(linear.matrix.rows, block_rows);
  add_linear_kernel<<<blocks, block_rows * warp_size, 0, stream>>>(linear, x, y);
  CUDA_CHECK(cudaGetLastError());
}
