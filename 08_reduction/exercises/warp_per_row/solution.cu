#include <cmath>
#include <cstddef>

#include "grid.cuh"

constexpr unsigned block_size = 128;
constexpr unsigned warp_size = 32;
constexpr unsigned all_lanes = 0xFFFFFFFF;

struct Candidate {
  float score;
  unsigned column;
};

// A tree does not meet the columns from left to right, so a tie must compare them.
__device__ Candidate better(Candidate a, Candidate b) {
  return b.score > a.score || (b.score == a.score && b.column < a.column) ? b : a;
}

__global__ void best_kernel(const float* scores, std::size_t rows, unsigned columns,
                            unsigned* best) {
  const std::size_t row = (std::size_t{blockIdx.x} * blockDim.x + threadIdx.x) / warp_size;
  const unsigned lane = threadIdx.x % warp_size;
  if (row >= rows) return;  // a whole warp leaves together, so no shuffle misses a lane

  // Lanes with no column stay for the shuffles, with a score that any real one beats.
  Candidate mine{-INFINITY, 0};
  for (unsigned column = lane; column < columns; column += warp_size) {
    mine = better(mine, {scores[row * columns + column], column});
  }
  for (unsigned half = warp_size / 2; half > 0; half /= 2) {
    // Every lane makes both shuffles before it compares: none may wait for a lane that skips one.
    const float score = __shfl_down_sync(all_lanes, mine.score, half);
    const unsigned column = __shfl_down_sync(all_lanes, mine.column, half);
    mine = better(mine, {score, column});
  }
  if (lane == 0) best[row] = mine.column;
}

// scores and best are in device memory.
void best_columns(const float* scores, std::size_t rows, unsigned columns, unsigned* best) {
  constexpr unsigned rows_per_block = block_size / warp_size;
  best_kernel<<<blocks_for(rows, rows_per_block), block_size>>>(scores, rows, columns, best);
}
