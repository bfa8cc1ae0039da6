#include "cuda_check.cuh"
#include "model_parts.cuh"
#include "reduce.cuh"

__global__ void normalise_kernel(NormLayer norm, const float* x, float* y, unsigned width) {
  // TODO: Find the mean, then the variance, and then write y.
}

void normalise_vector(NormLayer norm, const float* x, float* y, unsigned width,
                      cudaStream_t stream) {
  // TODO: Launch one block in the stream.
}
