// Launch template kernels with deduced, explicit and nested template arguments.
#include <cuda_runtime.h>
#include <cstdio>

template <typename T>
struct Box {
  T value;
};

template <typename T>
__global__ void fill(T* out, T value, int n) {
  int i = threadIdx.x;
  if (i < n) out[i] = value;
}

template <typename T, int Factor>
__global__ void scale(T* v) {
  v[threadIdx.x] *= Factor;
}

template <typename B>
__global__ void unwrap(const B* boxes, int* out) {
  out[threadIdx.x] += boxes[threadIdx.x].value.value;
}

int main() {
  int *ints, host[8];
  Box<Box<int>>* boxes;
  cudaMalloc(&ints, sizeof host);
  cudaMalloc(&boxes, 8 * sizeof(*boxes));
  fill<<<1, 32>>>(ints, 7, 8);
  scale<int, 3><<<1, 8>>>(ints);
  scale<int, (8 >> 2)><<<1, 4>>>(ints);
  fill<Box<Box<int>>><<<1, 32>>>(boxes, Box<Box<int>>{{100}}, 8);
  unwrap<Box<Box<int>>><<<1, static_cast<unsigned>(8)>>>(boxes, ints);
  cudaMemcpy(host, ints, sizeof host, cudaMemcpyDeviceToHost);
  printf("%d %d\n", host[0], host[7]);
  cudaFree(ints);
  cudaFree(boxes);
  return 0;
}
