#include <algorithm>
#include <cstddef>
#include <cstdint>

#include "grid.cuh"

constexpr unsigned block_size = 256;
constexpr unsigned pack_length = 4;

struct alignas(16) Pack {
  float element[pack_length];
};

// The head, the packs and the tail must not overlap: in place, scaling twice is wrong.
__global__ void scale_kernel(float* values, std::size_t n, std::size_t head, float factor) {
  const std::size_t i = std::size_t{blockIdx.x} * blockDim.x + threadIdx.x;
  if (i < head) values[i] *= factor;
  const std::size_t packs = (n - head) / pack_length;
  if (i < packs) {
    Pack* aligned = reinterpret_cast<Pack*>(values + head);
    Pack pack = aligned[i];
    for (float& value : pack.element) value *= factor;
    aligned[i] = pack;
  }
  const std::size_t in_tail = head + packs * pack_length + i;
  if (in_tail < n) values[in_tail] *= factor;
}

// values points to n floats in device memory.
void scale(float* values, std::size_t n, float factor) {
  // A cast moves nothing, so the packs must start where the address really is a multiple of 16.
  const std::size_t past = reinterpret_cast<std::uintptr_t>(values) % sizeof(Pack) / sizeof(float);
  const std::size_t to_boundary = (pack_length - past) % pack_length;
  const std::size_t head = std::min(n, to_boundary);  // a short slice ends before the boundary
  scale_kernel<<<blocks_for(n, block_size * pack_length), block_size>>>(values, n, head, factor);
}
