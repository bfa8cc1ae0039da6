// Loops of 100 turns, with 3 flops in their test and 2 in their body.
#include <initializer_list>

__global__ void second_of_two_tests(float* values) {
  float x = values[threadIdx.x];
  for (int turn = 0; turn < 100 && fmaf(x, x, x * x) <= 4; ++turn) x = fmaf(x, x, 0.1f);
  values[threadIdx.x] = x;
}

__global__ void only_test(float* values) {
  float x = values[threadIdx.x];
  while (fmaf(x, x, x * x) < 20'000) x = fmaf(x, values[32], 1);
  values[threadIdx.x] = x;
}

int main() {
  float start[33] = {};
  start[32] = 1;
  float* values = nullptr;
  cudaMalloc(&values, sizeof start);
  for (const auto kernel : {second_of_two_tests, only_test}) {
    cudaMemcpy(values, start, sizeof start, cudaMemcpyHostToDevice);
    kernel<<<1, 32>>>(values);
  }
  cudaFree(values);
}
