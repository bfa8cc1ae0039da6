// Compute the dot product of a vector with itself.
#include <cuda_runtime.h>
#include <cstdio>
#include <vector>

__global__ void selfDot(const float* v, float* result, int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n) *result += v[i] * v[i];  // <- here: global_race
}

int main() {
  int n = 1024;
  std::vector<float> v(n, 2.0f);
  float *d_v, *d_result, result = 0.0f;
  cudaMalloc(&d_v, n * sizeof(float));
  cudaMalloc(&d_result, sizeof(float));
  cudaMemcpy(d_v, v.data(), n * sizeof(float), cudaMemcpyHostToDevice);
  cudaMemcpy(d_result, &result, sizeof(float), cudaMemcpyHostToDevice);
  selfDot<<<4, 256>>>(d_v, d_result, n);
  cudaMemcpy(&result, d_result, sizeof(float), cudaMemcpyDeviceToHost);
  printf("dot = %g (want 4096)\n", result);
  cudaFree(d_v);
  cudaFree(d_result);
  return 0;
}
