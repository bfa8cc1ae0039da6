// Two threads make more accesses than the counters could store one by one.
#include "../recorded/buffers.cuh"

__global__ void walk(const int* in, int* out, unsigned acceleration) {
  int total = 0;
  for (unsigned i = 0; i < 4'500'000; ++i) total += in[(i + acceleration * i * i) % 65536];
  out[threadIdx.x] = total;
}

int main() {
  const Buffer in;
  const Buffer out;
  walk<<<1, 2>>>(in.as<int>(), out.as<int>(), 0);
  walk<<<1, 2>>>(in.as<int>(), out.as<int>(), 2);
  return cudaDeviceSynchronize() != cudaSuccess;
}
