#include <cstddef>

constexpr unsigned block_size = 256;

// Every thread of the block must call this, and the block's size must be a power of two.
__device__ float block_sum(float value) {
  __shared__ float partial[block_size];
  partial[threadIdx.x] = value;
  __syncthreads();
  for (unsigned half = blockDim.x / 2; half > 0; half /= 2) {
    if (threadIdx.x < half) partial[threadIdx.x] += partial[threadIdx.x + half];
    __syncthreads();  // after the last step, this lets every thread read the total
  }
  return partial[0];
}

__global__ void centre_kernel(float* matrix, std::size_t columns) {
  float* row = matrix + blockIdx.x * columns;
  // A function with a barrier in it is a barrier, and cannot stand in a branch that only some
  // threads take. So the guard goes round the load and the store, and spare threads bring a zero.
  const bool has_element = threadIdx.x < columns;
  const float value = has_element ? row[threadIdx.x] : 0.0F;
  const float mean = block_sum(value) / columns;
  if (has_element) row[threadIdx.x] = value - mean;
}

// matrix is in device memory, and has from 1 to 256 columns.
void centre(float* matrix, std::size_t rows, std::size_t columns) {
  centre_kernel<<<static_cast<unsigned>(rows), block_size>>>(matrix, columns);
}
