// Thread 40 follows a null pointer, in the middle of the second warp.
#include "../recorded/buffers.cuh"

__global__ void fill(int* out, int* nowhere) {
  if (threadIdx.x == 40) *nowhere = 1;
  out[threadIdx.x] = 1;
}

int main() {
  const Buffer out;
  fill<<<1, 64>>>(out.as<int>(), nullptr);
  return cudaDeviceSynchronize() != cudaSuccess;
}
