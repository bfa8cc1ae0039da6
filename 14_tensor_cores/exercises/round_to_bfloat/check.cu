#include <cstdint>
#include <cstdio>

#include "grid.cuh"
#include "harness.cuh"
#include LAB_ANSWER

namespace check {

static_assert((static_cast<void>(to_bfloat16(0x3F80C000)), true), "it must stay constexpr");

using Floats = std::vector<std::uint32_t>;

__global__ void round_kernel(const std::uint32_t* floats, std::uint16_t* rounded, std::size_t n) {
  const unsigned i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n) rounded[i] = to_bfloat16(floats[i]);
}

bool is_nan(std::uint32_t bits) { return (bits >> 23) % 256 == 255 && bits % (1 << 23) != 0; }

void expect_rounded(std::uint32_t bits, unsigned result) {
  const unsigned kept = bits / 0x10000;
  const unsigned dropped = bits % 0x10000;
  const bool is_tie = dropped == 0x8000;
  const unsigned expected = kept + (is_tie ? kept % 2 : dropped / 0x8000);
  if (is_nan(bits) ? is_nan(result << 16) : result == expected) return;

  char complaint[100];
  if (is_nan(bits)) {
    std::snprintf(complaint, sizeof complaint, "0x%08X is a NaN, but gives 0x%04X, which is not.",
                  bits, result);
    harness::Trial::expect(false, "lost_nan", complaint);
  }
  std::snprintf(complaint, sizeof complaint, "0x%08X gives 0x%04X, but should give 0x%04X.", bits,
                result, expected);
  harness::Trial::expect(false, is_tie ? "wrong_tie" : "wrong_value", complaint);
}

// Tries each with both signs.
void try_floats(const char* kind, Floats values) {
  harness::Trial trial("%s", kind);
  for (const std::uint32_t bits : Floats(values)) values.push_back(bits | 0x80000000);
  const std::size_t n = values.size();
  const auto floats = trial.input("floats", values);
  const auto rounded = trial.output<std::uint16_t>("rounded", n);

  trial.run([&] { round_kernel<<<blocks_for(n, 256), 256>>>(floats.data(), rounded.data(), n); });

  const std::vector<std::uint16_t> results = rounded.read();
  for (std::size_t i = 0; i < n; ++i) expect_rounded(floats[i], results[i]);
}

// Finite floats, whose lower 16 bits are from `low` to `high`.
Floats ending_in(std::uint32_t low, std::uint32_t high) {
  Floats values = harness::Trial::random_values<std::uint32_t>(600, 0, 0x7F7F);
  for (std::uint32_t& bits : values) bits = bits << 16 | harness::Trial::random(low, high);
  return values;
}

}  // namespace check

CHECK_CASE("to the nearest") {
  check::try_floats("numbers near 0, 1 and 2", {0x3F80C000, 0x3F800000, 0x3F807FFF, 0x3F808001,
                                                0x3F817FFF, 0x3FFFFFFF, 0, 1, 0x0000C000});
  check::try_floats("numbers that round towards zero", check::ending_in(0, 0x7FFF));
  check::try_floats("numbers that round away from zero", check::ending_in(0x8001, 0xFFFF));
}

CHECK_CASE("ties to even") {
  check::try_floats("ties near 0, 1 and 2", {0x3F808000, 0x3F818000, 0x3FFF8000, 0x8000, 0x18000});
  check::try_floats("ties of any size", check::ending_in(0x8000, 0x8000));
}

CHECK_CASE("infinities and NaNs") {
  check::try_floats("the largest floats, and NaNs",
                    {0x7F7F7FFF, 0x7F7F8000, 0x7F7FFFFF, 0x7F800000, 0x7FC00000, 0x7F800001,
                     0x7F808000, 0x7F810000, 0x7FFF8000, 0x7FFFFFFF});
}
