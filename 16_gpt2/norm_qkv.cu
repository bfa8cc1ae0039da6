// A layer norm, and the product that makes the query and adds a key and a value to the cache.
#include <cstddef>

#include "early_start.cuh"
#include "rows.cuh"
#include "steps.cuh"

static __global__ void __launch_bounds__(most_slices / 4, 1)
    norm_qkv_kernel(NormLayer norm, LinearLayer linear, const float* x, const Cursor* cursor,
                    float* query, KeysAndValues cache) {
  const unsigned width = linear.matrix.columns;
  const BlockRows rows(linear.matrix);
  const float bias = has_row(linear.matrix) ? linear.bias[my_row()] : 0;
  await_earlier_kernels();
  const std::size_t position = cursor->position;
  const float sum = rows.times(my_normed_slice(norm, x, width));
  if (!has_row(linear.matrix)) return;
  if (my_row() < width) {
    query[my_row()] = bias + sum;
  } else {
    half* table = my_row() < 2 * width ? cache.keys : cache.values;
    table[position * width + my_row() % width] = __float2half(bias + sum);
  }
}

void norm_qkv(NormLayer norm, LinearLayer linear, const float* x, const Cursor* cursor,
              float* query, KeysAndValues cache, cudaStream_t stream) {
  const unsigned blocks = blocks_for_rows(linear.matrix);
  const unsigned threads = threads_for_slices(linear.matrix.columns);
  launch_early(norm_qkv_kernel, {blocks, threads, stream}, norm, linear, x, cursor, query, cache);
}
