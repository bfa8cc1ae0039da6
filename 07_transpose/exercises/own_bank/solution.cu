#include <cstddef>

#include "grid.cuh"

constexpr unsigned block_size = 128;
constexpr int candidates = 16;

__global__ void winners_kernel(const int* votes, std::size_t rows, std::size_t columns,
                               int* winners) {
  // A counter is word 128 * c + threadIdx.x. As 128 is a multiple of 32, its bank is
  // threadIdx.x % 32 whatever c is. Padding would spoil that, by letting c shift the bank.
  __shared__ unsigned counts[candidates][block_size];
  const auto count = [&](int c) -> unsigned& { return counts[c][threadIdx.x]; };
  const std::size_t column = std::size_t{blockIdx.x} * blockDim.x + threadIdx.x;
  if (column >= columns) return;  // no thread reads another's counters, so there is no barrier

  for (int c = 0; c < candidates; ++c) count(c) = 0;
  for (std::size_t row = 0; row < rows; ++row) ++count(votes[row * columns + column]);
  int winner = 0;
  for (int c = 1; c < candidates; ++c) {
    if (count(c) > count(winner)) winner = c;
  }
  winners[column] = winner;
}

// votes and winners are in device memory. Every vote is from 0 to 15.
void find_winners(const int* votes, std::size_t rows, std::size_t columns, int* winners) {
  winners_kernel<<<blocks_for(columns, block_size), block_size>>>(votes, rows, columns, winners);
}
