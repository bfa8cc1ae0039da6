#include <cstddef>

#include "grid.cuh"

constexpr int radius = 2;
constexpr int side = 2 * radius + 1;
constexpr int block_width = 32;
constexpr int block_height = 8;
constexpr int tile_width = block_width + 2 * radius;
constexpr int tile_height = block_height + 2 * radius;

// The indices are signed, because the halo starts above and to the left of the image.
__global__ void blur_kernel(const float* in, float* out, int rows, int columns) {
  __shared__ float tile[tile_height][tile_width];
  const int top = blockIdx.y * block_height;
  const int left = blockIdx.x * block_width;

  // The tile is larger than the block, so the block strides over it. That needs no special case for
  // the edges or the corners, and threads with no pixel of their own help too.
  for (int y = threadIdx.y; y < tile_height; y += block_height) {
    for (int x = threadIdx.x; x < tile_width; x += block_width) {
      const int from_row = top + y - radius;
      const int from_column = left + x - radius;
      const bool row_exists = from_row >= 0 && from_row < rows;
      const bool column_exists = from_column >= 0 && from_column < columns;
      tile[y][x] = row_exists && column_exists ? in[from_row * columns + from_column] : 0.0F;
    }
  }
  __syncthreads();  // most of a thread's square was loaded by others

  const int row = top + threadIdx.y;
  const int column = left + threadIdx.x;
  if (row >= rows || column >= columns) return;
  // The tile is shifted by the radius, so the thread's own index is its square's top left corner.
  float sum = 0;
  for (int y = 0; y < side; ++y) {
    for (int x = 0; x < side; ++x) sum += tile[threadIdx.y + y][threadIdx.x + x];
  }
  out[row * columns + column] = sum / (side * side);
}

// in and out are in device memory. Each side is from 1 to 10,000.
void blur(const float* in, float* out, std::size_t rows, std::size_t columns) {
  const dim3 block(block_width, block_height);
  const dim3 grid(blocks_for(columns, block.x), blocks_for(rows, block.y));
  blur_kernel<<<grid, block>>>(in, out, static_cast<int>(rows), static_cast<int>(columns));
}
