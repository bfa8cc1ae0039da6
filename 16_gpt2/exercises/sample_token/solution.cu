#include <cmath>

#include "cuda_check.cuh"
#include "grid.cuh"
#include "reduce.cuh"

constexpr unsigned threads = 256;

// Each thread adds up a run of neighbouring tokens. One thread then walks over the runs' sums, and
// through one run: some 450 steps in place of 50,000.
__global__ void sample_kernel(const float* logits, unsigned vocabulary, float temperature,
                              float chance, int* token) {
  __shared__ float run_sums[threads];
  float largest = -INFINITY;
  for (unsigned i = threadIdx.x; i < vocabulary; i += threads) largest = fmaxf(largest, logits[i]);
  largest = block_reduce<Max>(largest);
  const auto weight = [&](unsigned i) { return expf((logits[i] - largest) / temperature); };

  const unsigned run_length = ceil_div(vocabulary, threads);
  const unsigned first = threadIdx.x * run_length;
  float sum = 0;
  for (unsigned i = first; i < min(first + run_length, vocabulary); ++i) sum += weight(i);
  run_sums[threadIdx.x] = sum;
  float point = chance * block_reduce<Sum>(sum);  // after its barriers, all of run_sums is written
  if (threadIdx.x != 0) return;

  // Rounding can put the point past the end, so both walks stop at the last token whatever is left.
  const unsigned last = vocabulary - 1;
  unsigned run = 0;
  while (run < last / run_length && point >= run_sums[run]) point -= run_sums[run++];
  unsigned i = run * run_length;
  const unsigned last_of_run = min(i + run_length - 1, last);
  while (i < last_of_run && point >= weight(i)) point -= weight(i++);
  *token = static_cast<int>(i);
}

void sample_token(const float* logits, unsigned vocabulary, float temperature, float chance,
                  int* token, cudaStream_t stream) {
  sample_kernel<<<1, threads, 0, stream>>>(logits, vocabulary, temperature, chance, token);
  CUDA_CHECK(cudaGetLastError());
}
