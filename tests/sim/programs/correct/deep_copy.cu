// Copy a table of row pointers inside a struct, and copy back more than the kernel wrote.
#include <cstdio>
#include <iostream>
#include <memory>

struct Matrix {
  int rows;
  int** row;
};

__global__ void trace(const Matrix* matrix, int* out) {
  int sum = 0;
  for (int r = 0; r < matrix->rows; ++r) sum += matrix->row[r][r];
  out[0] = sum;
}

template <typename T>
std::shared_ptr<T> upload(const T* host, int n) {
  T* device;
  cudaMalloc(reinterpret_cast<void**>(&device), n * sizeof(T));
  if (host != nullptr) cudaMemcpy(device, host, n * sizeof(T), cudaMemcpyHostToDevice);
  return std::shared_ptr<T>(device, cudaFree);
}

// Freed after main has returned.
const std::shared_ptr<int> result = upload<int>(nullptr, 8);

int main() {
  const int values[2][2] = {{1, 2}, {3, 4}};
  const auto first = upload(values[0], 2), second = upload(values[1], 2);
  int* const pointers[] = {first.get(), second.get()};
  const auto table = upload(pointers, 2);
  const Matrix host{2, table.get()};
  trace<<<1, 1>>>(upload(&host, 1).get(), result.get());
  int out[8];
  cudaMemcpy(out, result.get(), sizeof out, cudaMemcpyDeviceToHost);
  std::cout << out[0] << std::endl;
}
