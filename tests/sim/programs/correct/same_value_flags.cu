// Search a graph breadth first. Many threads write the same value to one place.
#include <cstdio>

constexpr int n = 200;

__global__ void expand(const bool* frontier, bool* next, const int* level) {
  const int v = blockIdx.x * blockDim.x + threadIdx.x;
  if (v >= n || !frontier[v]) return;
  for (int w = v + 1; w <= v + 3 && w < n; ++w) {
    if (level[w] < 0) next[w] = true;
  }
}

__global__ void advance(bool* frontier, bool* next, int* level, int depth, bool* changed) {
  __shared__ bool any;
  const int v = blockIdx.x * blockDim.x + threadIdx.x;
  any = false;
  __syncthreads();
  if (v < n) {
    frontier[v] = next[v];
    if (next[v]) {
      level[v] = depth;
      any = true;
    }
    next[v] = false;
  }
  __syncthreads();
  if (any) *changed = true;
}

int main() {
  bool *frontier, *next, *changed;
  int* level;
  cudaMallocManaged(&frontier, n);
  cudaMallocManaged(&next, n);
  cudaMallocManaged(&changed, 1);
  cudaMallocManaged(&level, n * sizeof(int));
  for (int v = 0; v < n; ++v) {
    frontier[v] = v == 0;
    next[v] = false;
    level[v] = v == 0 ? 0 : -1;
  }
  int depth = 0;
  do {
    *changed = false;
    expand<<<4, 64>>>(frontier, next, level);
    advance<<<4, 64>>>(frontier, next, level, ++depth, changed);
    cudaDeviceSynchronize();
  } while (*changed);
  printf("%d\n", level[n - 1]);
  cudaFree(frontier);
  cudaFree(next);
  cudaFree(changed);
  cudaFree(level);
}
