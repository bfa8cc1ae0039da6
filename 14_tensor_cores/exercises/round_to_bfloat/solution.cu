#include <cstdint>

// Takes the bits of a float, and returns those of the nearest bfloat16.
__host__ __device__ constexpr std::uint16_t to_bfloat16(std::uint32_t bits) {
  constexpr std::uint32_t infinity = 0x7F800000;
  constexpr std::uint16_t not_a_number = 0x7FC0;
  // Rounded like a number, a NaN could become an infinity or a zero.
  if ((bits & 0x7FFFFFFF) > infinity) return not_a_number;

  // Adding just under half a step carries for everything above a tie, and the last bit makes a tie
  // carry too if it is odd. A carry out of the fraction raises the exponent, which is right.
  const std::uint32_t last_bit = (bits >> 16) & 1;
  return static_cast<std::uint16_t>((bits + 0x7FFF + last_bit) >> 16);
}
