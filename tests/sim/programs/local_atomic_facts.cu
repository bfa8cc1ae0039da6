// What a GPU answers to an atomic on a local variable. The error is sticky, so it stands alone.
#include <cstdio>

// The choice hides the mistake from nvcc, which would warn.
__global__ void count(int* elsewhere) {
  int local = 0;
  atomicAdd(elsewhere != nullptr ? elsewhere : &local, 1);
  std::printf("%d\n", local);
}

int main() {
  count<<<1, 1>>>(nullptr);
  const cudaError_t error = cudaDeviceSynchronize();
  std::printf("%s: %s\n", cudaGetErrorName(error), cudaGetErrorString(error));
}
