#include "cuda_check.cuh"
#include "grid.cuh"
#include "model_parts.cuh"
#include "reduce.cuh"

constexpr unsigned block_rows = 8;

// A warp for each row. In each turn its lanes read 32 neighbouring weights, which fill two sectors.
__global__ void matvec_kernel(WeightMatrix matrix, const float* x, float* y) {
  const unsigned row = blockIdx.x * block_rows + threadIdx.x / warp_size;
  const unsigned lane = threadIdx.x % warp_size;
  if (row >= matrix.rows) return;  // a whole warp leaves, so the shuffles miss no lane
  const half* weights = matrix.weights + row * matrix.columns;
  float sum = 0;
  for (unsigned i = lane; i < matrix.columns; i += warp_size) {
    sum += __half2float(weights[i]) * x[i];
  }
  sum = warp_reduce<Sum>(sum);
  if (lane == 0) y[row] = sum;
}

void matvec(WeightMatrix matrix, const float* x, float* y, cudaStream_t stream) {
  const unsigned blocks = blocks_for(matrix.rows, block_rows);
  matvec_kernel<<<blocks, block_rows * warp_size, 0, stream>>>(matrix, x, y);
  CUDA_CHECK(cudaGetLastError());
}
