#include <cmath>
#include <cstddef>

#include "cuda_check.cuh"
#include "grid.cuh"

constexpr unsigned block_size = 256;

__global__ void square(float* values, std::size_t n) {
  const std::size_t i = std::size_t{blockIdx.x} * blockDim.x + threadIdx.x;
  if (i < n) values[i] *= values[i];
}

__global__ void root_of_sum(const float* a, const float* b, float* out, std::size_t n) {
  const std::size_t i = std::size_t{blockIdx.x} * blockDim.x + threadIdx.x;
  if (i < n) out[i] = sqrtf(a[i] + b[i]);
}

void queue_lengths(float* x, float* y, float* lengths, std::size_t n, cudaStream_t main_stream,
                   cudaStream_t side_stream) {
  const unsigned blocks = blocks_for(n, block_size);
  square<<<blocks, block_size, 0, main_stream>>>(x, n);
  square<<<blocks, block_size, 0, side_stream>>>(y, n);
  CUDA_CHECK(cudaGetLastError());

  // The event stands for what its stream held when it was recorded. The wait holds back only what
  // is queued after it, so x is not delayed.
  cudaEvent_t y_squared = nullptr;
  CUDA_CHECK(cudaEventCreate(&y_squared));
  CUDA_CHECK(cudaEventRecord(y_squared, side_stream));
  CUDA_CHECK(cudaStreamWaitEvent(main_stream, y_squared));
  CUDA_CHECK(cudaEventDestroy(y_squared));  // a wait that is already queued still holds

  root_of_sum<<<blocks, block_size, 0, main_stream>>>(x, y, lengths, n);
  CUDA_CHECK(cudaGetLastError());
}
