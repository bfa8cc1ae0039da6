// Greedy decoding: the next token is the one with the largest logit.
#include <cmath>

#include "../common/cuda_check.cuh"
#include "../common/reduce.cuh"
#include "steps.cuh"

static __global__ void pick_likeliest_kernel(const float* logits, unsigned vocabulary, int* token) {
  __shared__ unsigned winner;
  if (threadIdx.x == 0) winner = vocabulary - 1;

  float best = -INFINITY;
  unsigned best_index = threadIdx.x;
#pragma unroll 16
  for (unsigned i = threadIdx.x; i < vocabulary; i += blockDim.x) {
    const float logit = logits[i];
    if (logit > best) best_index = i;
    best = fmaxf(best, logit);
  }

  if (best == block_reduce<Max>(best)) atomicMin(&winner, best_index);
  __syncthreads();
  if (threadIdx.x == 0) *token = static_cast<int>(winner);
}

void pick_likeliest(const float* logits, unsigned vocabulary, int* token, cudaStream_t stream) {
  pick_likeliest_kernel<<<1, 1024, 0, stream>>>(logits, vocabulary, token);
  CUDA_CHECK(cudaGetLastError());
}
