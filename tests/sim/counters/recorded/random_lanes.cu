// One warp whose lanes touch seeded random elements, in every width, in global and shared memory.
#include <cstdint>
#include <iterator>
#include <random>

#include "buffers.cuh"

constexpr int elements = 256;
constexpr int switched_off = -1;

struct Lanes {
  int element[32];
};

template <typename T>
__global__ void touch(const T* in, T* out, Lanes lanes) {
  __shared__ T tile[elements];
  const int element = lanes.element[threadIdx.x];
  if (element != switched_off) tile[element] = in[element];
  __syncthreads();
  if (element != switched_off) out[element] = tile[element];
}

// Mixes strides, lanes that share an element with a neighbour, and lanes that are switched off.
// It uses no std::uniform_int_distribution, whose numbers differ between libraries.
Lanes random_lanes(std::mt19937& random) {
  constexpr unsigned strides[] = {1, 1, 1, 2, 3, 4, 8, 16, 32};
  constexpr unsigned ranges[] = {2, 8, 16, 32, elements, elements, elements};
  constexpr unsigned shared_bits[] = {0, 0, 0, 1, 1, 2, 2, 3, 4, 8, 16, 24, 30, 31};
  constexpr std::uint32_t masks[] = {~0U,        ~0U,        ~0U,        0xffff,     0xff,
                                     0x55555555, 0x33333333, 0x00ff00ff, 0xffff0000, 0x000fffff};
  const auto pick = [&](const auto& choices) { return choices[random() % std::size(choices)]; };
  const unsigned stride = pick(strides);
  const unsigned range = pick(ranges);
  const unsigned shared = pick(shared_bits);
  const bool scattered = random() % 3 == 0;
  const auto mask = static_cast<std::uint32_t>(random() % 5 == 0 ? random() : pick(masks));

  unsigned steps[32];
  for (unsigned lane = 0; lane < 32; ++lane) steps[lane] = scattered ? random() % elements : lane;
  Lanes lanes{};
  for (unsigned lane = 0; lane < 32; ++lane) {
    const auto element = static_cast<int>(steps[lane & ~shared] % range * stride % elements);
    lanes.element[lane] = (mask >> lane & 1) != 0 ? element : switched_off;
  }
  return lanes;
}

template <typename T>
void launch_rounds(int rounds, const Buffer& in, const Buffer& out) {
  std::mt19937 random(sizeof(T));
  for (int round = 0; round < rounds; ++round) {
    touch<<<1, 32>>>(in.as<T>(), out.as<T>(), random_lanes(random));
  }
}

int main() {
  const Buffer in;
  const Buffer out;
  launch_rounds<char>(10, in, out);
  launch_rounds<short>(10, in, out);
  launch_rounds<float>(20, in, out);
  launch_rounds<double>(130, in, out);
  launch_rounds<float4>(130, in, out);
  return cudaDeviceSynchronize() != cudaSuccess;
}
