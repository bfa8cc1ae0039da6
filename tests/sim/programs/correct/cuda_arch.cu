// Choose code by __CUDA_ARCH__, which nvcc defines for the device alone.
#include <cstdio>

#ifdef __CUDACC__
#define BOTH __host__ __device__
#else
#define BOTH
#endif

#if defined(__CUDA_ARCH__) && __CUDA_ARCH__ < 600
#error "this architecture would need its own atomicAdd for double"
#endif

BOTH const char* side() {
#ifdef __CUDA_ARCH__
  return "device";
#else
  return "host";
#endif
}

__global__ void report() {
#if __CUDA_ARCH__ >= 200
  printf("kernel on the %s\n", side());
#endif
}

int main() {
  report<<<1, 1>>>();
  cudaDeviceSynchronize();
#ifndef __CUDA_ARCH__
  printf("main on the %s, line %d\n", side(), __builtin_LINE());
#endif
}
