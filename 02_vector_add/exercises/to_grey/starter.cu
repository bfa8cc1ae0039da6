#include <cstddef>
#include <cstdint>

#include "grid.cuh"

// The eye is most sensitive to green, and least to blue.
__device__ std::uint8_t brightness(unsigned red, unsigned green, unsigned blue) {
  return static_cast<std::uint8_t>((77 * red + 150 * green + 29 * blue) / 256);
}

__global__ void to_grey_kernel(const std::uint8_t* rgb, std::uint8_t* grey, std::size_t width,
                               std::size_t height) {}

// rgb points to 3 * width * height bytes, and grey to width * height, in device memory.
// TODO: Write the kernel, and launch a thread for every pixel.
void to_grey(const std::uint8_t* rgb, std::uint8_t* grey, std::size_t width, std::size_t height) {
  const dim3 block(16, 16);
  const dim3 grid(1, 1);
  to_grey_kernel<<<grid, block>>>(rgb, grey, width, height);
}
