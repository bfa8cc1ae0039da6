// A product, its bias and the residual connection, in one kernel.
#include "early_start.cuh"
#include "rows.cuh"
#include "steps.cuh"

static __global__ void __launch_bounds__(most_slices, 1)
    add_linear_kernel(LinearLayer linear, const float* x, float* y) {
  const BlockRows rows(linear.matrix);
  const float bias = has_row(linear.matrix) ? linear.bias[my_row()] : 0;
  await_earlier_kernels();
  const float before = has_row(linear.matrix) ? y[my_row()] : 0;
  const float sum = rows.times(my_slice(x, linear.matrix.columns));
  if (has_row(linear.matrix)) y[my_row()] = before + bias + sum;
}

void add_linear(LinearLayer linear, const float* x, float* y, cudaStream_t stream) {
  const unsigned threads = threads_for_slices(linear.matrix.columns);
  launch_early(add_linear_kernel, {blocks_for_rows(linear.matrix), threads, stream}, linear, x, y);
}
