// Threads leave a loop with a barrier in it, one after another, and do nothing more.
#include <cstdio>

__global__ void count_rounds(int* rounds) {
  for (unsigned round = 0;; ++round) {
    __syncthreads();
    rounds[threadIdx.x] = round;
    if (round == threadIdx.x / 32) return;
  }
}

int main() {
  int* rounds = nullptr;
  cudaMallocManaged(&rounds, 96 * sizeof(int));
  count_rounds<<<1, 96>>>(rounds);
  cudaDeviceSynchronize();
  std::printf("%d %d %d\n", rounds[0], rounds[32], rounds[95]);
  cudaFree(rounds);
}
