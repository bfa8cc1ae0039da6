// Locals that are declared with no initialiser, and have a value all the same.
#include <cstdio>

struct Tally {
  int count = 1;
  __host__ __device__ constexpr int operator++(int) { return count++; }
};

__host__ __device__ constexpr int after_one_step() {
  Tally tally;
  tally++;
  return tally.count;
}
static_assert(after_one_step() == 2);

__device__ int set_and_double(int& value) { return 2 * (value = 3); }

__global__ void show() {
  Tally tally;
  const int firsts[] = {tally++};
  int doubled;
  doubled = set_and_double(doubled);
  printf("%d %d\n", firsts[0], doubled);
}

int main() {
  show<<<1, 1>>>();
  cudaDeviceSynchronize();
}
