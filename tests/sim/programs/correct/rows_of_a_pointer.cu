// A pointer to an array is declared beside a cast to a vector type.
#include <cstdio>

__global__ void last_to_first(float* values) {
  __shared__ __align__(16) float tile[8];
  float(*rows)[4] = reinterpret_cast<float(*)[4]>(tile);
  *reinterpret_cast<float4*>(rows[1]) = reinterpret_cast<float4*>(values)[0];
  values[0] = rows[1][3];
}

int main() {
  float* values = nullptr;
  cudaMallocManaged(&values, 4 * sizeof(float));
  for (int i = 0; i < 4; ++i) values[i] = static_cast<float>(i);
  last_to_first<<<1, 1>>>(values);
  cudaDeviceSynchronize();
  std::printf("%g\n", values[0]);
  cudaFree(values);
}
