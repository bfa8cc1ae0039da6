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
  float *result, *d_result;
  cudaMallocHost(&result, bytes);
  cudaMalloc(&d_result, bytes);
  cudaMemset(d_result, 0, bytes);
  cudaStream_t compute, transfer;
  cudaStreamCreate(&compute);
  cudaStreamCreate(&transfer);
  harmonic<<<1, 32, 0, compute>>>(d_result, 100000);
  cudaMemcpyAsync(result, d_result, bytes, cudaMemcpyDeviceToHost,
                  transfer);  // <- here: unsynchronised_stream
  cudaDeviceSynchronize();
  printf("H(100000) = %.2f (want 12.09)\n", result[0]);
  cudaStreamDestroy(compute);
  cudaStreamDestroy(transfer);
  cudaFree(d_result);
  cudaFreeHost(result);
  return 0;
}
