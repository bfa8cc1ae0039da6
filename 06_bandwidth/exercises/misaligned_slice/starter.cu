#include <cstddef>
#include <cstdint>

#include "grid.cuh"

constexpr unsigned block_size = 256;
constexpr unsigned pack_length = 4;

struct alignas(16) Pack {
  float element[pack_length];
};

// TODO: Make this work wherever the slice starts.
__global__ void scale_kernel(float* values, std::size_t n, float factor) {
  const std::size_t i = std::size_t{blockIdx.x} * blockDim.x + threadIdx.x;
  const std::size_t packs = n / pack_length;
  if (i < packs) {
    Pack pack = reinterpret_cast<Pack*>(values)[i];
    for (float& value : pack.element) value *= factor;
    reinterpret_cast<Pack*>(values)[i] = pack;
  }
  const std::size_t in_tail = packs * pack_length + i;
  if (in_tail < n) values[in_tail] *= factor;
}

// values points to n floats in device memory.
void scale(float* values, std::size_t n, float factor) {
  scale_kernel<<<blocks_for(n, block_size * pack_length), block_size>>>(values, n, factor);
}
