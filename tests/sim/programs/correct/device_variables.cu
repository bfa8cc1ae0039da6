// Keep tables, counters, structs and function pointers in device variables.
#include <cstdio>

struct Settings {
  float scale;
  int offset;
};
using Operation = int (*)(int, int);

__device__ int plus(int a, int b) { return a + b; }
__device__ int times(int a, int b) { return a * b; }

namespace tables {
__device__ __constant__ int primes[] = {2, 3, 5, 7}, squares[2][2] = {{0, 1}, {4, 9}};
}
__constant__ Settings settings;
static __device__ Operation chosen = times;
__device__ int (*operations[2])(int, int) = {plus, times};
__device__ __managed__ int result;
__device__ int* scratch;
constexpr int bias = 1000;

__device__ int next_ticket() {
  static int tickets = 0;
  static const int weights[] = {1, 10};
  return weights[atomicAdd(&tickets, 1) % 2];
}

__global__ void compute(Operation operation) {
  const int t = threadIdx.x;
  scratch[t] = operation(tables::primes[t], tables::squares[t / 2][t % 2]);
  atomicAdd(&result,
            operations[0](scratch[t] * settings.scale, settings.offset) + next_ticket() + bias);
}

int main() {
  const Settings wanted{2.0f, 100};
  int* buffer;
  Operation operation;
  size_t bytes;
  cudaMalloc(&buffer, 4 * sizeof(int));
  cudaMemcpyToSymbol(scratch, &buffer, sizeof buffer);
  cudaMemcpyToSymbol(settings, &wanted, sizeof wanted);
  cudaMemcpyFromSymbol(&operation, chosen, sizeof operation);
  cudaGetSymbolSize(&bytes, tables::primes);
  result = 5;
  compute<<<1, 4>>>(operation);
  cudaDeviceSynchronize();
  printf("%d %zu\n", result, bytes);
  cudaFree(buffer);
}
