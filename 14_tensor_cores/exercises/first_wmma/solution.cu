#include <cuda_fp16.h>
#include <mma.h>

#include "grid.cuh"
#include "warp.cuh"

namespace wmma = nvcuda::wmma;

constexpr unsigned side = 16;  // of a square
constexpr unsigned warps = 4;  // of a block, whose squares lie side by side

__global__ void multiply_kernel(const half* a, const half* b, float* c, unsigned n, unsigned k) {
  // All lanes of a warp have the same square, so they return or stay together, as WMMA needs.
  const unsigned top = blockIdx.y * side;
  const unsigned left = (blockIdx.x * warps + threadIdx.x / warp_size) * side;
  if (left >= n) return;

  wmma::fragment<wmma::accumulator, side, side, side, float> sums;
  wmma::fill_fragment(sums, 0.0F);
  for (unsigned first = 0; first < k; first += side) {
    wmma::fragment<wmma::matrix_a, side, side, side, half, wmma::row_major> from_a;
    wmma::fragment<wmma::matrix_b, side, side, side, half, wmma::row_major> from_b;
    // The last argument is the length of a row of the whole matrix.
    wmma::load_matrix_sync(from_a, a + top * k + first, k);
    wmma::load_matrix_sync(from_b, b + first * n + left, n);
    wmma::mma_sync(sums, from_a, from_b, sums);
  }
  wmma::store_matrix_sync(c + top * n + left, sums, n, wmma::mem_row_major);
}

// a is m by k, b is k by n, and c is m by n, all in device memory.
void multiply_halves(const half* a, const half* b, float* c, unsigned m, unsigned n, unsigned k) {
  const dim3 grid(blocks_for(n, warps * side), m / side);
  multiply_kernel<<<grid, warps * warp_size>>>(a, b, c, n, k);
}
