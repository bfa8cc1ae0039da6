constexpr unsigned chunks_in_a_row = 4;

// Where a chunk is kept, counted in chunks from the start of the tile.
__device__ unsigned place_of(unsigned row, unsigned chunk) {
  // TODO: Move the chunks, so that the same chunk of 8 rows meets every bank once.
  return row * chunks_in_a_row + chunk;
}
