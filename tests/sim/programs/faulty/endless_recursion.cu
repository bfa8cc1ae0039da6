// The recursion has no base case for odd numbers.
__device__ int halve(int n) { return n == 0 ? 0 : 1 + halve(n - 2); }  // <- here: stack_overflow

__global__ void run(int* out) { *out = halve(7); }

int main() {
  int* out;
  cudaMalloc(&out, sizeof(int));
  run<<<1, 1>>>(out);
  cudaFree(out);
}
