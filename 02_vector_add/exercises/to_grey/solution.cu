#include <cstddef>
#include <cstdint>

#include "grid.cuh"

// The eye is most sensitive to green, and least to blue.
__device__ std::uint8_t brightness(unsigned red, unsigned green, unsigned blue) {
  return static_cast<std::uint8_t>((77 * red + 150 * green + 29 * blue) / 256);
}

__global__ void to_grey_kernel(const std::uint8_t* rgb, std::uint8_t* grey, std::size_t width,
                               std::size_t height) {
  const std::size_t column = std::size_t{blockIdx.x} * blockDim.x + threadIdx.x;
  const std::size_t row = std::size_t{blockIdx.y} * blockDim.y + threadIdx.y;
  // Guard each direction. A column past the edge would land on a pixel of the next row.
  if (column >= width || row >= height) return;
  const std::size_t pixel = row * width + column;
  const std::uint8_t* colour = rgb + 3 * pixel;
  grey[pixel] = brightness(colour[0], colour[1], colour[2]);
}

// rgb points to 3 * width * height bytes, and grey to width * height, in device memory.
void to_grey(const std::uint8_t* rgb, std::uint8_t* grey, std::size_t width, std::size_t height) {
  const dim3 block(16, 16);
  // x runs along a row, so the width comes first.
  const dim3 grid(blocks_for(width, block.x), blocks_for(height, block.y));
  to_grey_kernel<<<grid, block>>>(rgb, grey, width, height);
}
