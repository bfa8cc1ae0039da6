// As many launches as its argument says, with 256 different counts, and then another kernel.
#include <cstdlib>

__global__ void fill(float* out, unsigned n) {
  if (threadIdx.x < n) out[threadIdx.x] = 1;
}

__global__ void finish(float* out) { out[8 * threadIdx.x] = 2; }

int main(int argc, char** argv) {
  const int launches = argc > 1 ? std::atoi(argv[1]) : 0;
  float* out = nullptr;
  cudaMalloc(&out, 256 * sizeof(float));
  for (int launch = 0; launch < launches; ++launch) fill<<<1, 256>>>(out, launch % 256 + 1);
  finish<<<1, 32>>>(out);
  cudaFree(out);
}
