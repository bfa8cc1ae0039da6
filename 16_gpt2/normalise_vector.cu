// The layer norm of one vector, which is too little work for more than one block.
#include "../common/cuda_check.cuh"
#include "slices.cuh"
#include "steps.cuh"

static __global__ void __launch_bounds__(most_slices / 4, 1)
    normalise_vector_kernel(NormLayer norm, const float* x, float* y, unsigned width) {
  const Slice slice = my_normed_slice(norm, x, width);
  if (start_of_slice() >= width) return;
#pragma unroll
  for (unsigned i = 0; i < chunk_length; ++i) y[start_of_slice() + i] = slice.values[i];
}

void normalise_vector(NormLayer norm, const float* x, float* y, unsigned width,
                      cudaStream_t stream) {
  normalise_vector_kernel<<<1, threads_for_slices(width), 0, stream>>>(norm, x, y, width);
  CUDA_CHECK(cudaGetLastError());
}
