// Launch kernels from inside macros, including as the body of an unbraced if/else.
#include <cuda_runtime.h>
#include <cstdio>

#define BLOCKS_FOR(n) (((n) + 63) / 64)
#define LAUNCH(kernel, n, ...) kernel<<<BLOCKS_FOR(n), 64>>>(n, __VA_ARGS__)
#define RUN_STEP(name, n, ptr)                  \
  do {                                          \
    step_##name<<<BLOCKS_FOR(n), 64>>>(n, ptr); \
    cudaDeviceSynchronize();                    \
  } while (0)
// NOLINTBEGIN(bugprone-macro-parentheses): as tutorials write them
#define CONFIG(g, b) <<<g, b>>>
#define FOR_EACH(i, n) \
  for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < (n); i += blockDim.x * gridDim.x)
// NOLINTEND(bugprone-macro-parentheses)

__global__ void iota(int n, int* v, int start) { FOR_EACH(i, n) v[i] = start + i; }
__global__ void step_double(int n, int* v) { FOR_EACH(i, n) v[i] *= 2; }
__global__ void step_inc(int n, int* v) { FOR_EACH(i, n) v[i] += 1; }

int main() {
  const int n = 150;
  int *d, h[n];
  cudaMalloc(&d, sizeof(h));
  LAUNCH(iota, n, d, 5);
  for (int pass = 0; pass < 2; pass++)
    if (pass == 0)
      RUN_STEP(double, n, d);
    else
      step_inc CONFIG(1, 32)(n, d);
  cudaMemcpy(h, d, sizeof(h), cudaMemcpyDeviceToHost);
  printf("%d %d\n", h[0], h[n - 1]);
  cudaFree(d);
  return 0;
}
