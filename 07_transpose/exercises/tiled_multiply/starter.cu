#include <cstddef>

#include "grid.cuh"

constexpr unsigned side = 16;

__global__ void multiply_kernel(const float* a, const float* b, float* c, std::size_t rows,
                                std::size_t inner, std::size_t columns) {
  __shared__ float a_tile[side][side];
  __shared__ float b_tile[side][side];
  const std::size_t row = std::size_t{blockIdx.y} * side + threadIdx.y;
  const std::size_t column = std::size_t{blockIdx.x} * side + threadIdx.x;
  // TODO: Work out c[row][column], from one pair of tiles after another.
}

// a is rows by inner, b is inner by columns, and c is rows by columns, all in device memory.
void multiply(const float* a, const float* b, float* c, std::size_t rows, std::size_t inner,
              std::size_t columns) {
  const dim3 block(side, side);
  const dim3 grid(blocks_for(columns, side), blocks_for(rows, side));
  multiply_kernel<<<grid, block>>>(a, b, c, rows, inner, columns);
}
