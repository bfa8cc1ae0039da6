// Multiply two numbers on the GPU and get the answer in a local variable.
#include <cuda_runtime.h>
#include <cstdio>

__global__ void multiply(int a, int b, int* answer) {
  *answer = a * b;  // <- here: host_pointer
}

int main() {
  int answer = 0;
  multiply<<<1, 1>>>(6, 7, &answer);
  cudaError_t status = cudaDeviceSynchronize();
  if (status != cudaSuccess) printf("something went wrong: %s\n", cudaGetErrorString(status));
  printf("6 * 7 = %d\n", answer);
  return 0;
}
