#include "cuda_check.cuh"
#include "grid.cuh"
#include "model_parts.cuh"

__global__ void embed_kernel(const half* token_row, const half* position_row, float* x,
                             unsigned width) {
  const unsigned i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < width) x[i] = __half2float(token_row[i]) + __half2float(position_row[i]);
}

void embed_token(const Cursor* cursor, WeightMatrix tokens, WeightMatrix positions, float* x,
                 cudaStream_t stream) {
  // TODO: Make this fit to be recorded once, and replayed for every token.
  Cursor now;
  CUDA_CHECK(cudaMemcpy(&now, cursor, sizeof now, cudaMemcpyDeviceToHost));
  const unsigned width = tokens.columns;
  const half* token_row = tokens.weights + now.token * width;
  const half* position_row = positions.weights + now.position * width;
  constexpr unsigned threads = 256;
  embed_kernel<<<blocks_for(width, threads), threads>>>(token_row, position_row, x, width);
  CUDA_CHECK(cudaDeviceSynchronize());
}
