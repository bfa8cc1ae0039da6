#include <cstddef>

constexpr unsigned block_size = 256;

__device__ float block_sum(float value) {
  __shared__ float partial[block_size];
  partial[threadIdx.x] = value;
  __syncthreads();
  for (unsigned half = blockDim.x / 2; half > 0; half /= 2) {
    if (threadIdx.x < half) partial[threadIdx.x] += partial[threadIdx.x + half];
    __syncthreads();
  }
  return partial[0];
}

// TODO: Make this right for rows that are shorter than a block.
__global__ void centre_kernel(float* matrix, std::size_t columns) {
  float* row = matrix + blockIdx.x * columns;
  if (threadIdx.x < columns) {
    const float value = row[threadIdx.x];
    const float mean = block_sum(value) / columns;
    row[threadIdx.x] = value - mean;
  }
}

// matrix is in device memory, and has from 1 to 256 columns.
void centre(float* matrix, std::size_t rows, std::size_t columns) {
  centre_kernel<<<static_cast<unsigned>(rows), block_size>>>(matrix, columns);
}
