// A layer norm, a product, its bias and the activation, in one kernel.
#include "early_start.cuh"
#include "gelu.cuh"
#include "rows.cuh"
#include "steps.cuh"

// Each block works out the norm for itself, while its rows are on their way.
static __global__ void __launch_bounds__(most_slices / 4, 1)
    norm_linear_gelu_kernel(NormLayer norm, LinearLayer linear, const float* x, float* y) {
  const BlockRows rows(linear.matrix);
  const float bias = has_row(linear.matrix) ? linear.bias[my_row()] : 0;
  await_earlier_kernels();
  const float sum = rows.times(my_normed_slice(norm, x, linear.matrix.columns));
  if (has_row(linear.matrix)) y[my_row()] = gelu(bias + sum);
}

void norm_linear_gelu(NormLayer norm, LinearLayer linear, const float* x, float* y,
                      cudaStream_t stream) {
  const unsigned blocks = blocks_for_rows(linear.matrix);
  const unsigned threads = threads_for_slices(linear.matrix.columns);
  launch_early(norm_linear_gelu_kernel, {blocks, threads, stream}, norm, linear, x, y);
}
