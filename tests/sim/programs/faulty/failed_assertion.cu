// One thread's assertion fails.
#include <cassert>

__global__ void check(unsigned n) {
  assert(threadIdx.x < n);  // <- here: assertion
}

int main() {
  check<<<1, 8>>>(7);
  cudaDeviceSynchronize();
}
