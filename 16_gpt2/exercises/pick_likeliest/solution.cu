#include <cmath>

#include "cuda_check.cuh"
#include "reduce.cuh"

__global__ void pick_kernel(const float* logits, unsigned vocabulary, int* token) {
  __shared__ unsigned winner;
  if (threadIdx.x == 0) winner = vocabulary;

  // A thread meets its logits in rising order of index, so of equal ones it keeps the first.
  float best = -INFINITY;
  unsigned best_index = vocabulary;
  for (unsigned i = threadIdx.x; i < vocabulary; i += blockDim.x) {
    if (logits[i] > best) {
      best = logits[i];
      best_index = i;
    }
  }

  // Several threads may hold the largest, and the lowest of their indices wins.
  const float largest = block_reduce<Max>(best);  // its barriers also put `winner` in place
  if (best == largest) atomicMin(&winner, best_index);
  __syncthreads();
  if (threadIdx.x == 0) *token = static_cast<int>(winner);
}

void pick_likeliest(const float* logits, unsigned vocabulary, int* token, cudaStream_t stream) {
  pick_kernel<<<1, 1024, 0, stream>>>(logits, vocabulary, token);
  CUDA_CHECK(cudaGetLastError());
}
