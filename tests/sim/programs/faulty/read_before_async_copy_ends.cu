// Scramble some seeds in a stream and fetch the results asynchronously.
#include <cuda_runtime.h>
#include <cstdio>

__global__ void scramble(unsigned* out, int rounds) {
  unsigned x = threadIdx.x + 1;
  for (int r = 0; r < rounds; r++) {
    x ^= x << 13;
    x ^= x >> 17;
    x ^= x << 5;
  }
  out[threadIdx.x] = x;
}

int main() {
  const int n = 64;
  unsigned *h_out, *d_out;
  cudaMallocHost(&h_out, n * sizeof(unsigned));
  cudaMalloc(&d_out, n * sizeof(unsigned));
  for (int i = 0; i < n; i++) h_out[i] = 0;
  cudaStream_t stream;
  cudaStreamCreate(&stream);
  scramble<<<1, n, 0, stream>>>(d_out, 100000);
  cudaMemcpyAsync(h_out, d_out, n * sizeof(unsigned), cudaMemcpyDeviceToHost, stream);
  printf("%u %u\n", h_out[0], h_out[n - 1]);  // <- here: unsynchronised_host
  cudaStreamSynchronize(stream);
  cudaStreamDestroy(stream);
  cudaFree(d_out);
  cudaFreeHost(h_out);
  return 0;
}
