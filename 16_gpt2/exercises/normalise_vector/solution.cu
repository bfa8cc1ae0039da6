#include "cuda_check.cuh"
#include "model_parts.cuh"
#include "reduce.cuh"

// One block, whose threads take turns along the vector, so any width will do.
__global__ void normalise_kernel(NormLayer norm, const float* x, float* y, unsigned width) {
  float sum = 0;
  for (unsigned i = threadIdx.x; i < width; i += blockDim.x) sum += x[i];
  const float mean = block_reduce<Sum>(sum) / width;

  float squares = 0;
  for (unsigned i = threadIdx.x; i < width; i += blockDim.x) {
    squares += (x[i] - mean) * (x[i] - mean);
  }
  const float scale = rsqrtf(block_reduce<Sum>(squares) / width + norm_epsilon);

  for (unsigned i = threadIdx.x; i < width; i += blockDim.x) {
    y[i] = (x[i] - mean) * scale * norm.gain[i] + norm.bias[i];
  }
}

void normalise_vector(NormLayer norm, const float* x, float* y, unsigned width,
                      cudaStream_t stream) {
  normalise_kernel<<<1, 256, 0, stream>>>(norm, x, y, width);
  CUDA_CHECK(cudaGetLastError());
}
