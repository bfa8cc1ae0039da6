// A launch returns before the kernel has run.
#include <cstdio>

__managed__ int answer;

__global__ void compute() { answer = 42; }

int main() {
  compute<<<1, 1>>>();
  printf("%d\n", answer);  // <- here: unsynchronised_host
  cudaDeviceSynchronize();
}
