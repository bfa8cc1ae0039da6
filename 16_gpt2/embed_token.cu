// The model's first step turns a token and its position into a vector.
#include <cstddef>

#include "../common/cuda_check.cuh"
#include "../common/grid.cuh"
#include "steps.cuh"

static __global__ void embed_token_kernel(const Cursor* cursor, WeightMatrix tokens,
                                          WeightMatrix positions, float* x) {
  const std::size_t width = tokens.columns;
  const unsigned i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i >= width) return;
  x[i] = __half2float(tokens.weights[cursor->token * width + i]) +
         __half2float(positions.weights[cursor->position * width + i]);
}

void embed_token(const Cursor* cursor, WeightMatrix tokens, WeightMatrix positions, float* x,
                 cudaStream_t stream) {
  constexpr unsigned threads = 256;
  const unsigned blocks = blocks_for(tokens.columns, threads);
  embed_token_kernel<<<blocks, threads, 0, stream>>>(cursor, tokens, positions, x);
  CUDA_CHECK(cudaGetLastError());
}
