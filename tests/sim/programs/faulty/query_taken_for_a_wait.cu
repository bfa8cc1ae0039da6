#include <cstdio>

__global__ void answer(int* out) { *out = 42; }

int main() {
  int* out;
  cudaMallocManaged(&out, sizeof(int));
  answer<<<1, 1>>>(out);
  cudaStreamQuery(0);
  printf("%d\n", *out);  // <- here: unsynchronised_host
  cudaFree(out);
}
