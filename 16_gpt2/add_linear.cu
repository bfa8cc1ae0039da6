// A product, its bias and the residual connection, in one kernel.
#include "../common/cuda_check.cuh"
#include "steps.cuh"
#include "vector_math.cuh"

static __global__ void add_linear_kernel(LinearLayer linear, const float* x, float* y) {
  const unsigned row = row_of_warp();
  if (row >= linear.matrix.rows) return;
  const float start = is_first_lane() ? y[row] + linear.bias[row] : 0;
  const float sum = row_times(linear.matrix, row, x);
  if (is_first_lane()) y[row] = start + sum;
}

void add_linear(LinearLayer linear, const float* x, float* y, cudaStream_t stream) {
  add_linear_kernel<<<blocks_for_rows(linear.matrix), row_threads, 0, stream>>>(linear, x, y);
  CUDA_CHECK(cudaGetLastError());
}
