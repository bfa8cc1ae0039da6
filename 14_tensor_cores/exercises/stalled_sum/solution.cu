#include <cuda_fp16.h>

#include <cstddef>

#include "reduce.cuh"

// A block of one warp for each row.
__global__ void dot_kernel(const half* a, const half* b, float* dots, unsigned columns) {
  const std::size_t start = std::size_t{blockIdx.x} * columns;
  float sum = 0;
  for (unsigned i = threadIdx.x; i < columns; i += warp_size) {
    // Widen before multiplying: a float holds the product of any two halves exactly.
    sum += __half2float(a[start + i]) * __half2float(b[start + i]);
  }
  const float total = warp_reduce<Sum>(sum);
  if (threadIdx.x == 0) dots[blockIdx.x] = total;
}

// a and b are rows by columns. All three arrays are in device memory.
void dot_rows(const half* a, const half* b, float* dots, unsigned rows, unsigned columns) {
  dot_kernel<<<rows, warp_size>>>(a, b, dots, columns);
}
