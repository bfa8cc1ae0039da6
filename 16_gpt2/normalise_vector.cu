// The layer norm of one vector, which is too little work for more than one block.
#include "../common/cuda_check.cuh"
#include "steps.cuh"
#include "vector_math.cuh"

static __global__ void normalise_vector_kernel(NormLayer norm, const float* x, float* y,
                                               unsigned width) {
  block_norm(norm, x, y, width);
}

void normalise_vector(NormLayer norm, const float* x, float* y, unsigned width,
                      cudaStream_t stream) {
  normalise_vector_kernel<<<1, row_threads, 0, stream>>>(norm, x, y, width);
  CUDA_CHECK(cudaGetLastError());
}
