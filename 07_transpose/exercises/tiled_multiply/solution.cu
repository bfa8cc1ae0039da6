#include <cstddef>

#include "grid.cuh"

// Each float that a block loads is used by this many threads, so the traffic falls by this factor.
constexpr unsigned side = 16;

// Zeros beyond the edges add nothing to a sum, so a partial tile needs no code of its own.
__device__ float element_or_zero(const float* matrix, std::size_t rows, std::size_t columns,
                                 std::size_t row, std::size_t column) {
  return row < rows && column < columns ? matrix[row * columns + column] : 0.0F;
}

__global__ void multiply_kernel(const float* a, const float* b, float* c, std::size_t rows,
                                std::size_t inner, std::size_t columns) {
  __shared__ float a_tile[side][side];
  __shared__ float b_tile[side][side];
  const unsigned x = threadIdx.x;
  const unsigned y = threadIdx.y;
  const std::size_t row = std::size_t{blockIdx.y} * side + y;
  const std::size_t column = std::size_t{blockIdx.x} * side + x;

  float sum = 0;
  for (std::size_t first = 0; first < inner; first += side) {
    // x runs along a row of both matrices, so both loads coalesce. Threads outside c load too.
    a_tile[y][x] = element_or_zero(a, rows, inner, row, first + x);
    b_tile[y][x] = element_or_zero(b, inner, columns, first + y, column);
    __syncthreads();  // the tiles are whole
    for (unsigned k = 0; k < side; ++k) sum += a_tile[y][k] * b_tile[k][x];
    __syncthreads();  // everyone has finished with them
  }
  if (row < rows && column < columns) c[row * columns + column] = sum;
}

// a is rows by inner, b is inner by columns, and c is rows by columns, all in device memory.
void multiply(const float* a, const float* b, float* c, std::size_t rows, std::size_t inner,
              std::size_t columns) {
  const dim3 block(side, side);
  const dim3 grid(blocks_for(columns, side), blocks_for(rows, side));
  multiply_kernel<<<grid, block>>>(a, b, c, rows, inner, columns);
}
