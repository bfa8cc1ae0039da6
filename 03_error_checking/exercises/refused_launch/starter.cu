#include <cstddef>

#include "grid.cuh"

__global__ void multiply(const float* left, const float* top, float* table, std::size_t rows,
                         std::size_t columns) {
  const std::size_t column = std::size_t{blockIdx.x} * blockDim.x + threadIdx.x;
  const std::size_t row = std::size_t{blockIdx.y} * blockDim.y + threadIdx.y;
  if (row < rows && column < columns) table[row * columns + column] = left[row] * top[column];
}

// TODO: Report a launch that is refused, and then make this one start.
cudaError_t times_table(const float* left, const float* top, float* table, std::size_t rows,
                        std::size_t columns) {
  const dim3 block(64, 64);
  const dim3 grid(blocks_for(columns, block.x), blocks_for(rows, block.y));
  multiply<<<grid, block>>>(left, top, table, rows, columns);
  return cudaDeviceSynchronize();
}
