// Convert Celsius readings to Fahrenheit.
#include <cuda_runtime.h>
#include <cstdio>

__global__ void toFahrenheit(const float* c, float* f) {
  f[threadIdx.x] = c[threadIdx.x] * 9.0f / 5.0f + 32.0f;
}

int main() {
  float c[4] = {0, 10, 25, 100}, f[4] = {0};
  float *d_c, *d_f;
  cudaMalloc(&d_c, sizeof(c));
  cudaMalloc(&d_f, sizeof(f));
  cudaMemcpy(d_c, c, sizeof(c), cudaMemcpyHostToDevice);
  toFahrenheit<<<1, 4>>>(d_c, d_f);
  cudaMemcpy(d_f, f, sizeof(f), cudaMemcpyDeviceToHost);  // <- here: failed_call
  for (int i = 0; i < 4; i++) printf("%g C = %g F\n", c[i], f[i]);
  cudaFree(d_c);
  cudaFree(d_f);
  return 0;
}
