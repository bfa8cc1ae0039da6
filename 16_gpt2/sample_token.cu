// Sampling: lay the tokens' probabilities end to end, and see which one a random point falls in.
#include <cmath>

#include "../common/cuda_check.cuh"
#include "../common/grid.cuh"
#include "../common/reduce.cuh"
#include "steps.cuh"

constexpr unsigned sampling_threads = 256;

// Finds the weight that the point falls in, and leaves the point as a distance into that weight.
// If rounding has put the point past the end, the last weight above 0 takes it.
template <typename Weight>
__device__ unsigned locate(float& point, unsigned first, unsigned end, Weight weight_of) {
  unsigned found = first;
  for (unsigned i = first; i < end; ++i) {
    const float weight = weight_of(i);
    if (weight > 0) found = i;
    if (point < weight) return found;
    point -= weight;
  }
  point = INFINITY;
  return found;
}

// Each thread adds up a run of tokens. One thread then walks over the runs, and through one run.
static __global__ void sample_token_kernel(const float* logits, unsigned vocabulary,
                                           float temperature, float chance, int* token) {
  __shared__ float run_sums[sampling_threads];
  float largest = -INFINITY;
  for (unsigned i = threadIdx.x; i < vocabulary; i += blockDim.x) {
    largest = fmaxf(largest, logits[i]);
  }
  largest = block_reduce<Max>(largest);

  const auto weight_of = [&](unsigned i) { return expf((logits[i] - largest) / temperature); };
  const auto run_length = static_cast<unsigned>(ceil_div(vocabulary, sampling_threads));
  const auto start_of = [&](unsigned run) { return min(run * run_length, vocabulary); };
  float sum = 0;
  for (unsigned i = start_of(threadIdx.x); i < start_of(threadIdx.x + 1); ++i) sum += weight_of(i);
  run_sums[threadIdx.x] = sum;
  float point = chance * block_reduce<Sum>(sum);  // has a barrier

  if (threadIdx.x != 0) return;
  const unsigned run = locate(point, 0, sampling_threads, [&](unsigned i) { return run_sums[i]; });
  *token = static_cast<int>(locate(point, start_of(run), start_of(run + 1), weight_of));
}

void sample_token(const float* logits, unsigned vocabulary, float temperature, float chance,
                  int* token, cudaStream_t stream) {
  sample_token_kernel<<<1, sampling_threads, 0, stream>>>(logits, vocabulary, temperature, chance,
                                                          token);
  CUDA_CHECK(cudaGetLastError());
}
