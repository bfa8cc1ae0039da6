// A layer norm, and the product that makes the query and adds a key and a value to the cache.
#include <cstddef>

#include "../common/cuda_check.cuh"
#include "steps.cuh"
#include "vector_math.cuh"

static __global__ void norm_qkv_kernel(NormLayer norm, LinearLayer linear, const float* x,
                                       const Cursor* cursor, float* query, KeysAndValues cache) {
  extern __shared__ __align__(16) float normed[];
  const unsigned width = linear.matrix.columns;
  const std::size_t position = cursor->position;
  block_norm(norm, x, normed, width);
  const unsigned row = row_of_warp();
  if (row >= linear.matrix.rows) return;
  const float sum = linear.bias[row] + row_times(linear.matrix, row, normed);
  if (!is_first_lane()) return;
  if (row < width) {
    query[row] = sum;
  } else {
    half* rows = row < 2 * width ? cache.keys : cache.values;
    rows[position * width + row % width] = __float2half(sum);
  }
}

void norm_qkv(NormLayer norm, LinearLayer linear, const float* x, const Cursor* cursor,
              float* query, KeysAndValues cache, cudaStream_t stream) {
  const unsigned blocks = blocks_for_rows(linear.matrix);
  const unsigned bytes = linear.matrix.columns * sizeof(float);
  norm_qkv_kernel<<<blocks, row_threads, bytes, stream>>>(norm, linear, x, cursor, query, cache);
  CUDA_CHECK(cudaGetLastError());
}
