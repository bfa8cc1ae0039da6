// One warp's loads and products for tensor cores, on a tile whose rows are `pitch` halves long.
#include <mma.h>

#include "../../../../common/tensor_core.cuh"

namespace wmma = nvcuda::wmma;

constexpr unsigned turns = 64;

template <unsigned pitch>
__device__ half* cleared_tile() {
  alignas(32) __shared__ half tile[square_side * pitch];
  for (unsigned i = threadIdx.x; i < square_side * pitch / 8; i += warp_size)
    reinterpret_cast<uint4*>(tile)[i] = {};
  __syncthreads();
  return tile;
}

template <unsigned pitch, bool transposed>
__global__ void four_matrices(float* out) {
  const half* row = cleared_tile<pitch>() + threadIdx.x % 16 * pitch + threadIdx.x / 16 * 8;
  Accumulator sums = {};
  for (unsigned turn = 0; turn < turns; ++turn) {
    const Fragment square = load_matrices<transposed>(row + turn % 2 * square_side);
    multiply_add(sums, square, square);
  }
  out[threadIdx.x] = sums.pairs[0].x + sums.pairs[2].x;
}

// Lanes past the eighth point outside the tile, which does not matter.
__global__ void one_matrix(float* out) {
  const unsigned row = shared_address(cleared_tile<64>() + threadIdx.x * 64);
  unsigned pair = 0;
  asm volatile("ldmatrix.sync.aligned.m8n8.x1.shared.b16 {%0}, [%1];" : "=r"(pair) : "r"(row));
  out[threadIdx.x] = __uint_as_float(pair);
}

template <typename Layout>
__device__ void square_of(const half* matrix, unsigned pitch, float* out) {
  wmma::fragment<wmma::matrix_a, 16, 16, 16, half, Layout> a;
  wmma::fragment<wmma::matrix_b, 16, 16, 16, half, wmma::col_major> b;
  wmma::fragment<wmma::accumulator, 16, 16, 16, float> sums;
  wmma::fill_fragment(sums, 0.0f);
  for (unsigned turn = 0; turn < turns; ++turn) {
    wmma::load_matrix_sync(a, matrix + turn % 2 * square_side, pitch);
    wmma::load_matrix_sync(b, matrix + turn % 2 * square_side, pitch);
    wmma::mma_sync(sums, a, b, sums);
  }
  wmma::store_matrix_sync(out, sums, square_side, wmma::mem_row_major);
}

template <unsigned pitch, typename Layout>
__global__ void from_shared(float* out) {
  square_of<Layout>(cleared_tile<pitch>(), pitch, out);
}

__global__ void from_global(const half* matrix, float* out) {
  square_of<wmma::row_major>(matrix, 64, out);
}

__global__ void copy_or_clear(const half* matrix, unsigned bytes) {
  __shared__ uint4 chunks[warp_size];
  asm volatile("cp.async.cg.shared.global [%0], [%1], 16, %2; cp.async.wait_all;" ::"r"(
                   shared_address(chunks + threadIdx.x)),
               "l"(matrix + threadIdx.x * 8), "r"(bytes));
}

int main() {
  half* matrix = nullptr;
  float* out = nullptr;
  cudaMalloc(&matrix, square_side * 64 * sizeof(half));
  cudaMemset(matrix, 0, square_side * 64 * sizeof(half));
  cudaMalloc(&out, square_side * square_side * sizeof(float));
  four_matrices<64, false><<<1, warp_size>>>(out);
  four_matrices<64, true><<<1, warp_size>>>(out);
  four_matrices<72, false><<<1, warp_size>>>(out);
  one_matrix<<<1, warp_size>>>(out);
  from_shared<64, wmma::row_major><<<1, warp_size>>>(out);
  from_shared<72, wmma::col_major><<<1, warp_size>>>(out);
  from_global<<<1, warp_size>>>(matrix, out);
  copy_or_clear<<<1, warp_size>>>(matrix, 16);
  cudaFree(matrix);
  cudaFree(out);
}
