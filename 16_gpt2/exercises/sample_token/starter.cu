#include <cmath>

#include "cuda_check.cuh"
#include "grid.cuh"
#include "reduce.cuh"

__global__ void sample_kernel(const float* logits, unsigned vocabulary, float temperature,
                              float chance, int* token) {
  // TODO: Find the largest logit, add up the weights, and find the token that the point falls in.
}

void sample_token(const float* logits, unsigned vocabulary, float temperature, float chance,
                  int* token, cudaStream_t stream) {
  // TODO: Launch one block in the stream.
}
