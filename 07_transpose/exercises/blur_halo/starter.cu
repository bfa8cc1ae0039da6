#include <cstddef>

#include "grid.cuh"

constexpr int radius = 2;
constexpr int block_width = 32;
constexpr int block_height = 8;

__global__ void blur_kernel(const float* in, float* out, int rows, int columns) {
  __shared__ float tile[block_height + 2 * radius][block_width + 2 * radius];
  // TODO: Fill the tile, halo included, and then average each pixel's square from it.
}

// in and out are in device memory. Each side is from 1 to 10,000.
void blur(const float* in, float* out, std::size_t rows, std::size_t columns) {
  const dim3 block(block_width, block_height);
  const dim3 grid(blocks_for(columns, block.x), blocks_for(rows, block.y));
  blur_kernel<<<grid, block>>>(in, out, static_cast<int>(rows), static_cast<int>(columns));
}
