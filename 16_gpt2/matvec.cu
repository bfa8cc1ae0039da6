// A matrix times a vector.
#include "early_start.cuh"
#include "rows.cuh"
#include "steps.cuh"

static __global__ void __launch_bounds__(most_slices, 1)
    matvec_kernel(WeightMatrix matrix, const float* x, float* y) {
  const BlockRows rows(matrix);
  await_earlier_kernels();
  const float sum = rows.times(my_slice(x, matrix.columns));
  if (has_row(matrix)) y[my_row()] = sum;
}

void matvec(WeightMatrix matrix, const float* x, float* y, cudaStream_t stream) {
  const unsigned threads = threads_for_slices(matrix.columns);
  launch_early(matvec_kernel, {blocks_for_rows(matrix), threads, stream}, matrix, x, y);
}
