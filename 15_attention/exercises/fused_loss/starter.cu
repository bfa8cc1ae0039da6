#include <cfloat>
#include <cmath>
#include <cstddef>

#include "cuda_check.cuh"
#include "grid.cuh"
#include "reduce.cuh"

constexpr unsigned block_size = 128;

// A block for each row.
__global__ void softmax_kernel(const float* scores, float* probabilities, unsigned columns) {
  const float* x = scores + std::size_t{blockIdx.x} * columns;
  float* y = probabilities + std::size_t{blockIdx.x} * columns;
  float largest = -FLT_MAX;
  for (unsigned i = threadIdx.x; i < columns; i += blockDim.x) largest = fmaxf(largest, x[i]);
  largest = block_reduce<Max>(largest);
  float sum = 0;
  for (unsigned i = threadIdx.x; i < columns; i += blockDim.x) sum += expf(x[i] - largest);
  sum = block_reduce<Sum>(sum);
  for (unsigned i = threadIdx.x; i < columns; i += blockDim.x) y[i] = expf(x[i] - largest) / sum;
}

__global__ void pick_kernel(const float* probabilities, const unsigned* targets, float* losses,
                            unsigned rows, unsigned columns) {
  const std::size_t row = blockIdx.x * blockDim.x + threadIdx.x;
  if (row < rows) losses[row] = -logf(probabilities[row * columns + targets[row]]);
}

// scores is rows by columns. All three arrays are in device memory.
void cross_entropy(const float* scores, const unsigned* targets, float* losses, unsigned rows,
                   unsigned columns) {
  // TODO: Replace both kernels by one, which reads each score once and stores no probabilities.
  float* probabilities = nullptr;
  CUDA_CHECK(cudaMalloc(&probabilities, sizeof(float) * rows * columns));
  softmax_kernel<<<rows, block_size>>>(scores, probabilities, columns);
  pick_kernel<<<blocks_for(rows, block_size), block_size>>>(probabilities, targets, losses, rows,
                                                            columns);
  CUDA_CHECK(cudaFree(probabilities));
}
