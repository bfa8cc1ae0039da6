#include <cstddef>

#include "grid.cuh"

__global__ void add_bias_kernel(float* matrix, const float* bias, std::size_t rows,
                                std::size_t columns) {
  // A warp is 32 consecutive values of threadIdx.x, so x must run along a row, as memory does.
  const std::size_t column = std::size_t{blockIdx.x} * blockDim.x + threadIdx.x;
  const std::size_t row = std::size_t{blockIdx.y} * blockDim.y + threadIdx.y;
  if (row < rows && column < columns) matrix[row * columns + column] += bias[column];
}

// matrix and bias are in device memory. Neither side of the matrix is 0.
void add_bias(float* matrix, const float* bias, std::size_t rows, std::size_t columns) {
  const dim3 block(32, 8);
  const dim3 grid(blocks_for(columns, block.x), blocks_for(rows, block.y));
  add_bias_kernel<<<grid, block>>>(matrix, bias, rows, columns);
}
