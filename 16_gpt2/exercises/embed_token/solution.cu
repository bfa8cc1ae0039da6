#include "cuda_check.cuh"
#include "grid.cuh"
#include "model_parts.cuh"

// The kernel reads the cursor itself, so each launch of a graph sees the token of that moment.
__global__ void embed_kernel(const Cursor* cursor, WeightMatrix tokens, WeightMatrix positions,
                             float* x) {
  const unsigned width = tokens.columns;
  const unsigned i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i >= width) return;
  const half* token_row = tokens.weights + cursor->token * width;
  const half* position_row = positions.weights + cursor->position * width;
  x[i] = __half2float(token_row[i]) + __half2float(position_row[i]);
}

void embed_token(const Cursor* cursor, WeightMatrix tokens, WeightMatrix positions, float* x,
                 cudaStream_t stream) {
  constexpr unsigned threads = 256;
  const unsigned blocks = blocks_for(tokens.columns, threads);
  embed_kernel<<<blocks, threads, 0, stream>>>(cursor, tokens, positions, x);
  CUDA_CHECK(cudaGetLastError());
}
