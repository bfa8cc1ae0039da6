#include <cstdint>

// Takes the bits of a float, and returns those of the nearest bfloat16.
__host__ __device__ constexpr std::uint16_t to_bfloat16(std::uint32_t bits) {
  // TODO: Round to the nearest, send ties to the even neighbour, and keep a NaN a NaN.
  return static_cast<std::uint16_t>(bits >> 16);
}
