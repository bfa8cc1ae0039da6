// Compute how much the temperature changed since the previous hour.
#include <cuda_runtime.h>
#include <cstdio>

#define HOURS 48

__global__ void hourlyChange(const float* temp, float* change, int n) {
  int h = threadIdx.x + blockDim.x * blockIdx.x;
  if (h < n) {
    change[h] = temp[h] - temp[h - 1];  // <- here: out_of_bounds
  }
}

int main() {
  float temp[HOURS], change[HOURS] = {0};
  for (int h = 0; h < HOURS; h++) temp[h] = 10.0f + 0.25f * h;
  float *d_temp, *d_change;
  cudaMalloc(&d_change, sizeof(change));
  cudaMalloc(&d_temp, sizeof(temp));
  cudaMemcpy(d_temp, temp, sizeof(temp), cudaMemcpyHostToDevice);
  hourlyChange<<<2, 32>>>(d_temp, d_change, HOURS);
  cudaMemcpy(change, d_change, sizeof(change), cudaMemcpyDeviceToHost);
  for (int h = 0; h < 4; h++) printf("hour %d: %+.2f\n", h, change[h]);
  cudaFree(d_temp);
  cudaFree(d_change);
  return 0;
}
