// The same operations on single halves, and on pairs of them.
#include <cuda_bf16.h>
#include <cuda_fp16.h>

template <typename Number>
__global__ void square_and_add(Number* values) {
  const Number x = values[threadIdx.x];
  values[threadIdx.x] = __hfma2(x, x, x) + x;
}

__global__ void square_and_add_singly(half* values) {
  const half x = values[threadIdx.x];
  values[threadIdx.x] = __hfma(x, x, x) + x;
}

int main() {
  void* values = nullptr;
  cudaMalloc(&values, 32 * sizeof(half2));
  cudaMemset(values, 0, 32 * sizeof(half2));
  square_and_add_singly<<<1, 32>>>(static_cast<half*>(values));
  square_and_add<<<1, 32>>>(static_cast<half2*>(values));
  square_and_add<<<1, 32>>>(static_cast<__nv_bfloat162*>(values));
  cudaFree(values);
}
