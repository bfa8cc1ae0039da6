// A matrix times a vector, with a warp for each row.
#include "../common/cuda_check.cuh"
#include "steps.cuh"
#include "vector_math.cuh"

static __global__ void matvec_kernel(WeightMatrix matrix, const float* x, float* y) {
  const unsigned row = row_of_warp();
  if (row >= matrix.rows) return;
  const float sum = row_times(matrix, row, x);
  if (is_first_lane()) y[row] = sum;
}

void matvec(WeightMatrix matrix, const float* x, float* y, cudaStream_t stream) {
  matvec_kernel<<<blocks_for_rows(matrix), row_threads, 0, stream>>>(matrix, x, y);
  CUDA_CHECK(cudaGetLastError());
}
