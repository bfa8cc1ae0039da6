#include <cuda_fp16.h>

#include <cstddef>

#include "reduce.cuh"

constexpr float epsilon = 1e-5F;

__global__ void rms_norm_kernel(const half* in, const half* gain, half* out, unsigned columns) {
  // TODO: Add up the squares of a row, and then scale each of its elements.
}

// x and y are rows by columns. All three arrays are in device memory.
void rms_norm(const half* x, const half* gain, half* y, unsigned rows, unsigned columns) {
  // TODO: Launch a block for each row.
}
