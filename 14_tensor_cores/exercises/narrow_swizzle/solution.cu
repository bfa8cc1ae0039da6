constexpr unsigned chunks_in_a_row = 4;

// Where a chunk is kept, counted in chunks from the start of the tile.
__device__ unsigned place_of(unsigned row, unsigned chunk) {
  // Two rows cover the banks once, so it is rows 0, 2, 4 and 6 that would collide. Each of those
  // gets another order. A chunk stays in its row, which keeps the stores free of conflicts.
  const unsigned order = row / 2 % chunks_in_a_row;
  return row * chunks_in_a_row + (chunk ^ order);
}
