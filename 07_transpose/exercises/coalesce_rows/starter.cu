#include <cstddef>

#include "grid.cuh"

__global__ void add_bias_kernel(float* matrix, const float* bias, std::size_t rows,
                                std::size_t columns) {
  // TODO: Make the threads of a warp touch neighbouring elements.
  const std::size_t row = std::size_t{blockIdx.x} * blockDim.x + threadIdx.x;
  const std::size_t column = std::size_t{blockIdx.y} * blockDim.y + threadIdx.y;
  if (row < rows && column < columns) matrix[row * columns + column] += bias[column];
}

// matrix and bias are in device memory. Neither side of the matrix is 0.
void add_bias(float* matrix, const float* bias, std::size_t rows, std::size_t columns) {
  const dim3 block(32, 8);
  const dim3 grid(blocks_for(rows, block.x), blocks_for(columns, block.y));
  add_bias_kernel<<<grid, block>>>(matrix, bias, rows, columns);
}
