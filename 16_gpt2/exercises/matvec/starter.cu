#include "cuda_check.cuh"
#include "grid.cuh"
#include "model_parts.cuh"
#include "reduce.cuh"

__global__ void matvec_kernel(WeightMatrix matrix, const float* x, float* y) {
  const unsigned row = blockIdx.x * blockDim.x + threadIdx.x;
  if (row >= matrix.rows) return;
  const half* weights = matrix.weights + row * matrix.columns;
  float sum = 0;
  for (unsigned i = 0; i < matrix.columns; ++i) sum += __half2float(weights[i]) * x[i];
  y[row] = sum;
}

void matvec(WeightMatrix matrix, const float* x, float* y, cudaStream_t stream) {
  // TODO: Give each row a warp, whose lanes read neighbouring weights.
  constexpr unsigned threads = 256;
  matvec_kernel<<<blocks_for(matrix.rows, threads), threads, 0, stream>>>(matrix, x, y);
  CUDA_CHECK(cudaGetLastError());
}
