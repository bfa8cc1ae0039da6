// A layer norm, a product, its bias and the activation, in one kernel.
#include "../common/cuda_check.cuh"
#include "steps.cuh"
#include "vector_math.cuh"

// Each block works out the norm for itself, which is quicker than to wait for another kernel.
static __global__ void norm_linear_gelu_kernel(NormLayer norm, LinearLayer linear, const float* x,
                                               float* y) {
  extern __shared__ __align__(16) float normed[];
  block_norm(norm, x, normed, linear.matrix.columns);
  const unsigned row = row_of_warp();
  if (row >= linear.matrix.rows) return;
  const float sum = linear.bias[row] + row_times(linear.matrix, row, normed);
  if (is_first_lane()) y[row] = gelu(sum);
}

void norm_linear_gelu(NormLayer norm, LinearLayer linear, const float* x, float* y,
                      cudaStream_t stream) {
  const unsigned blocks = blocks_for_rows(linear.matrix);
  const unsigned bytes = linear.matrix.columns * sizeof(float);
  norm_linear_gelu_kernel<<<blocks, row_threads, bytes, stream>>>(norm, linear, x, y);
  CUDA_CHECK(cudaGetLastError());
}
