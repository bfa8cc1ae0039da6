#include <cuda_fp16.h>

#include <cstddef>

#include "reduce.cuh"

constexpr unsigned block_size = 128;
constexpr float epsilon = 1e-5F;

// A block for each row.
__global__ void rms_norm_kernel(const half* in, const half* gain, half* out, unsigned columns) {
  const half* x = in + std::size_t{blockIdx.x} * columns;
  half* y = out + std::size_t{blockIdx.x} * columns;

  // In float, as the square of 256 is already too large for a half.
  float squares = 0;
  for (unsigned i = threadIdx.x; i < columns; i += blockDim.x) {
    const float value = __half2float(x[i]);
    squares += value * value;
  }
  const float scale = rsqrtf(block_reduce<Sum>(squares) / columns + epsilon);

  for (unsigned i = threadIdx.x; i < columns; i += blockDim.x) {
    y[i] = __float2half(__half2float(x[i]) * scale * __half2float(gain[i]));
  }
}

// x and y are rows by columns. All three arrays are in device memory.
void rms_norm(const half* x, const half* gain, half* y, unsigned rows, unsigned columns) {
  rms_norm_kernel<<<rows, block_size>>>(x, gain, y, columns);
}
