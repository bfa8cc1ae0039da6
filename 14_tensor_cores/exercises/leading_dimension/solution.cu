#include <cuda_fp16.h>
#include <mma.h>

#include "warp.cuh"

namespace wmma = nvcuda::wmma;

constexpr unsigned side = 16;  // of a square

// A block of one warp for each square of c.
__global__ void multiply_kernel(const half* a, unsigned a_pitch, const half* b, unsigned b_pitch,
                                float* c, unsigned n, unsigned k) {
  const unsigned top = blockIdx.y * side;
  const unsigned left = blockIdx.x * side;
  wmma::fragment<wmma::matrix_a, side, side, side, half, wmma::row_major> from_a;
  // WMMA's second factor has a column for each column of c, and those are the rows of b.
  wmma::fragment<wmma::matrix_b, side, side, side, half, wmma::col_major> from_b;
  wmma::fragment<wmma::accumulator, side, side, side, float> sums;

  wmma::fill_fragment(sums, 0.0F);
  for (unsigned first = 0; first < k; first += side) {
    wmma::load_matrix_sync(from_a, a + top * a_pitch + first, a_pitch);
    wmma::load_matrix_sync(from_b, b + left * b_pitch + first, b_pitch);
    wmma::mma_sync(sums, from_a, from_b, sums);
  }
  wmma::store_matrix_sync(c + top * n + left, sums, n, wmma::mem_row_major);
}

// a has m rows, b has n rows, and c is m by n, all in device memory.
void multiply_parts(const half* a, unsigned a_pitch, const half* b, unsigned b_pitch, float* c,
                    unsigned m, unsigned n, unsigned k) {
  multiply_kernel<<<dim3(n / side, m / side), warp_size>>>(a, a_pitch, b, b_pitch, c, n, k);
}
