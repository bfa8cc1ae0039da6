#include <cstddef>
#include <cstdint>

#include "grid.cuh"

constexpr unsigned block_size = 256;

// The wider type sets the length: four floats are the most that one instruction stores. With 16
// pixels a thread would store four times, and each time fill only half of every sector it touched.
constexpr unsigned pack_length = 4;

template <typename T>
struct alignas(pack_length * sizeof(T)) Pack {
  T element[pack_length];
};

__global__ void to_floats_kernel(const std::uint8_t* in, float* out, std::size_t n) {
  const std::size_t i = std::size_t{blockIdx.x} * blockDim.x + threadIdx.x;
  const std::size_t packs = n / pack_length;
  if (i < packs) {
    const Pack<std::uint8_t> bytes = reinterpret_cast<const Pack<std::uint8_t>*>(in)[i];
    Pack<float> floats;
#pragma unroll
    for (unsigned k = 0; k < pack_length; ++k) floats.element[k] = bytes.element[k] / 255.0F;
    reinterpret_cast<Pack<float>*>(out)[i] = floats;
  }
  // Up to three pixels make no whole pack. The first threads take one each.
  const std::size_t loose = packs * pack_length + i;
  if (loose < n) out[loose] = in[loose] / 255.0F;
}

// in and out hold n elements each, in device memory, and start at a multiple of 256 bytes.
void to_floats(const std::uint8_t* in, float* out, std::size_t n) {
  // Rounding up leaves a block for the loose pixels even when there is no pack at all.
  to_floats_kernel<<<blocks_for(n, block_size * pack_length), block_size>>>(in, out, n);
}
