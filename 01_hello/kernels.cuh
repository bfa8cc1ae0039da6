// Two kernels: functions that the CPU starts and that many GPU threads run at once.
#pragma once

#include <cstdio>

__global__ void say_hello() {
  const unsigned i = blockIdx.x * blockDim.x + threadIdx.x;
  printf("I am thread %u of block %u, number %u in the grid\n", threadIdx.x, blockIdx.x, i);
}

// There is no loop: launch exactly one thread for each element.
__global__ void add(const float* a, const float* b, float* c) {
  const unsigned i = blockIdx.x * blockDim.x + threadIdx.x;
  c[i] = a[i] + b[i];
}
