// Sum 512 ones with a shared-memory tree reduction.
#include <cuda_runtime.h>
#include <cstdio>
#include <vector>

#define THREADS 512

__global__ void blockSum(const int* in, int* out) {
  __shared__ int part[THREADS];
  int t = threadIdx.x;
  part[t] = in[t];
  __syncthreads();
  for (int gap = blockDim.x / 2; gap > 0; gap /= 2) {
    if (t < gap) part[t] += part[t + gap];  // <- here: shared_race
  }
  if (t == 0) *out = part[0];
}

int main() {
  std::vector<int> ones(THREADS, 1);
  int *d_in, *d_out, sum = 0;
  cudaMalloc(&d_in, THREADS * sizeof(int));
  cudaMalloc(&d_out, sizeof(int));
  cudaMemcpy(d_in, ones.data(), THREADS * sizeof(int), cudaMemcpyHostToDevice);
  blockSum<<<1, THREADS>>>(d_in, d_out);
  cudaMemcpy(&sum, d_out, sizeof(int), cudaMemcpyDeviceToHost);
  printf("sum = %d (want %d)\n", sum, THREADS);
  cudaFree(d_in);
  cudaFree(d_out);
  return 0;
}
