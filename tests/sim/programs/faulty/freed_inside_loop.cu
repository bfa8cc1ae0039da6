// Run three growth steps over the same population array.
#include <cuda_runtime.h>
#include <cstdio>

__global__ void grow(int* population) {
  population[threadIdx.x] *= 2;  // <- here: use_after_free
}

int main() {
  int population[32];
  for (int i = 0; i < 32; i++) population[i] = i + 1;
  int* d_population;
  cudaMalloc(&d_population, sizeof(population));
  cudaMemcpy(d_population, population, sizeof(population), cudaMemcpyHostToDevice);
  for (int step = 1; step <= 3; step++) {
    grow<<<1, 32>>>(d_population);
    cudaMemcpy(population, d_population, sizeof(population), cudaMemcpyDeviceToHost);
    printf("step %d: %d\n", step, population[0]);
    cudaFree(d_population);
  }
  return 0;
}
