#include <cstddef>

// TODO: Scale all n elements, however few threads there are.
__global__ void scale_kernel(float factor, float* values, std::size_t n) {
  const std::size_t i = std::size_t{blockIdx.x} * blockDim.x + threadIdx.x;
  if (i < n) values[i] *= factor;
}

// values points to n floats in device memory.
void scale(float factor, float* values, std::size_t n, unsigned blocks, unsigned block_size) {
  scale_kernel<<<blocks, block_size>>>(factor, values, n);
}
