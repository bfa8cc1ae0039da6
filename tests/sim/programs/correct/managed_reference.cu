// A reference is fine where the GPU can reach the object.
#include <cstdio>

template <typename T>
__global__ void add_to(T& total, const T& step) {
  total += step;
}

int main() {
  int* numbers = nullptr;
  cudaMallocManaged(&numbers, 2 * sizeof(int));
  numbers[0] = 30;
  numbers[1] = 6;
  add_to<<<1, 1>>>(numbers[0], numbers[1]);
  add_to<int><<<1, 1>>>(numbers[0], numbers[1]);
  cudaDeviceSynchronize();
  std::printf("%d\n", numbers[0]);
  cudaFree(numbers);
}
