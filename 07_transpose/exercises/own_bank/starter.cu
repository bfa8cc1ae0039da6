#include <cstddef>

#include "grid.cuh"

constexpr unsigned block_size = 128;
constexpr int candidates = 16;

__global__ void winners_kernel(const int* votes, std::size_t rows, std::size_t columns,
                               int* winners) {
  // TODO: Arrange the counters so that two threads of a warp never want the same bank.
  __shared__ unsigned counts[block_size][candidates];
  const unsigned me = threadIdx.x;
  const std::size_t column = std::size_t{blockIdx.x} * blockDim.x + me;
  if (column >= columns) return;

  for (int c = 0; c < candidates; ++c) counts[me][c] = 0;
  for (std::size_t row = 0; row < rows; ++row) ++counts[me][votes[row * columns + column]];
  int winner = 0;
  for (int c = 1; c < candidates; ++c) {
    if (counts[me][c] > counts[me][winner]) winner = c;
  }
  winners[column] = winner;
}

// votes and winners are in device memory. Every vote is from 0 to 15.
void find_winners(const int* votes, std::size_t rows, std::size_t columns, int* winners) {
  winners_kernel<<<blocks_for(columns, block_size), block_size>>>(votes, rows, columns, winners);
}
