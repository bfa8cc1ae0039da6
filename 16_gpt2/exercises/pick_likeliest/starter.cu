#include <cmath>

#include "cuda_check.cuh"
#include "reduce.cuh"

__global__ void pick_kernel(const float* logits, unsigned vocabulary, int* token) {
  // TODO: Let each thread find the best of its own logits, and then choose among the threads.
}

void pick_likeliest(const float* logits, unsigned vocabulary, int* token, cudaStream_t stream) {
  // TODO: Launch one block in the stream.
}
