#include <cmath>
#include <cstddef>

#include "grid.cuh"

constexpr unsigned block_size = 128;

struct Candidate {
  float score;
  unsigned column;
};

__device__ Candidate better(Candidate a, Candidate b) {
  return b.score > a.score || (b.score == a.score && b.column < a.column) ? b : a;
}

// TODO: Give each row a warp instead of a block, and replace the shared array with shuffles.
__global__ void best_kernel(const float* scores, unsigned columns, unsigned* best) {
  __shared__ Candidate partial[block_size];
  const std::size_t row = blockIdx.x;
  const unsigned me = threadIdx.x;
  Candidate mine{-INFINITY, 0};
  for (unsigned column = me; column < columns; column += block_size) {
    mine = better(mine, {scores[row * columns + column], column});
  }
  partial[me] = mine;
  for (unsigned half = block_size / 2; half > 0; half /= 2) {
    __syncthreads();
    if (me < half) partial[me] = better(partial[me], partial[me + half]);
  }
  if (me == 0) best[row] = partial[0].column;
}

// scores and best are in device memory.
void best_columns(const float* scores, std::size_t rows, unsigned columns, unsigned* best) {
  best_kernel<<<static_cast<unsigned>(rows), block_size>>>(scores, columns, best);
}
