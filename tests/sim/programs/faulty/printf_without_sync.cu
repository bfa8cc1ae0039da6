// Say hello from four threads.
#include <cstdio>

__global__ void greet() { printf("hello from thread %d\n", threadIdx.x); }

int main() {
  greet<<<1, 4>>>();  // <- here: lost_output
  return 0;
}
