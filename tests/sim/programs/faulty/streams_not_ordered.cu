// Compute in one stream and download in another, hoping to overlap them.
#include <cuda_runtime.h>
#include <cstdio>

__global__ void harmonic(float* out, int terms) {
  float sum = 0.0f;
  for (int k = 1; k <= terms; k++) sum += 1.0f / (k + threadIdx.x);
  out[threadIdx.x] = sum;
}

int main() {
  const size_t bytes = 32 * sizeof(float);
  float *out, *d_out;
  cudaMallocHost(&out, bytes);
  cudaMalloc(&d_out, bytes);
  cudaMemset(d_out, 0, bytes);
  cudaStream_t compute, copy;
  cudaStreamCreate(&compute);
  cudaStreamCreate(&copy);
  harmonic<<<1, 32, 0, compute>>>(d_out, 100000);
  cudaMemcpyAsync(out, d_out, bytes, cudaMemcpyDefault, copy);  // <- here: unsynchronised_stream
  cudaDeviceSynchronize();
  printf("H(100000) = %.2f (want 12.09)\n", out[0]);
  cudaStreamDestroy(compute);
  cudaStreamDestroy(copy);
  cudaFree(d_out);
  cudaFreeHost(out);
  return 0;
}
