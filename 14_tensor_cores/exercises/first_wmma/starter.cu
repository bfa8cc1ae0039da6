#include <cuda_fp16.h>
#include <mma.h>

#include "grid.cuh"
#include "warp.cuh"

namespace wmma = nvcuda::wmma;

constexpr unsigned side = 16;  // of a square

__global__ void multiply_kernel(const half* a, const half* b, float* c, unsigned n, unsigned k) {
  // TODO: Find this warp's square of c, add up its products in a fragment, and store it.
}

// a is m by k, b is k by n, and c is m by n, all in device memory.
void multiply_halves(const half* a, const half* b, float* c, unsigned m, unsigned n, unsigned k) {
  // TODO: Launch a warp for each square of c.
}
