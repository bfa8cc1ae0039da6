// Stage 14: a product of halves on the tensor cores, up to the speed of NVIDIA's library.
#include <algorithm>
#include <cstddef>
#include <cstdio>
#include <vector>

#include "../common/buffer.cuh"
#include "../common/compare.hpp"
#include "../common/ladder.hpp"
#include "../common/measure.cuh"
#include "../common/problem.cuh"
#include "../common/rounding.hpp"
#include "formats.cuh"
#include "half_matmul.cuh"
#include "test_product.cuh"

constexpr Option m_option{"--m", "rows of a and of c"};
constexpr Option n_option{"--n", "rows of b, and columns of c"};
constexpr Option k_option{"--k", "columns of a and of b"};

// The longest sum of fractions that cannot pass 65504, the largest half.
constexpr std::size_t deepest = 65'504;

template <typename Number>
bool show_format(const char* name) {
  DeviceBuffer<Experiments> results(1);
  try_format<Number><<<1, 1>>>(ones_to_add, results.data());
  CUDA_CHECK(cudaGetLastError());
  const Experiments gpu = to_host(results)[0];
  const Experiments cpu = experiment_in<Number>(ones_to_add);
  std::printf("%-8s  1 / 3 = %.7f, 300 * 300 = %g, and %u ones add up to %g\n", name, gpu.third,
              gpu.square, ones_to_add, gpu.count);
  if (gpu.third == cpu.third && gpu.square == cpu.square && gpu.count == cpu.count) return true;
  std::fprintf(stderr, "%s: the CPU has %.7f, %g and %g\n", name, cpu.third, cpu.square, cpu.count);
  return false;
}

bool check(const HalfMatmulRung& rung, const char* label, TestProduct& test,
           const std::vector<float>& expected, Tolerance tolerance) {
  test.poison();
  launch_half_matmul(rung.kernel, test.on_gpu());
  return check_result(label, test.actual().data(), expected.data(), expected.size(), tolerance);
}

int main(int argc, char** argv) {
  const Arguments arguments(argc, argv, {m_option, n_option, k_option, only_option});
  const std::vector<HalfMatmulRung> rungs = chosen_rungs(arguments, half_matmul_ladder);
  const cudaDeviceProp device = require_gpu();

  // The default sides differ and are not whole tiles, because either would hide mistakes.
  // Only a GPU's K is whole steps, as its loads are faster where rows start at 128 bytes.
  const bool is_small = is_simulator(device);
  const std::size_t room = longest_length({6 * sizeof(half), 8 * sizeof(float)});
  const auto read_side = [&](const Option& option, std::size_t usual, std::size_t other_side,
                             std::size_t limit) {
    const std::size_t most = std::min(room / (other_side + chunk_length), limit);
    return static_cast<unsigned>(arguments.number(option.name, std::min(usual, most), 0, most));
  };
  const unsigned m = read_side(m_option, is_small ? 36 : 4090, 0, 1 << 30);
  const unsigned n = read_side(n_option, is_small ? 136 : 4072, m, 1 << 30);
  const unsigned k = read_side(k_option, is_small ? 200 : 4032, std::max(m, n), deepest);

  if (!arguments.text(only_option.name)) {
    if (!show_format<float>("float") || !show_format<half>("half") ||
        !show_format<nv_bfloat16>("bfloat16"))
      return exit_wrong;
  }

  // Sums of whole numbers are exact in float, so only the last rounding to a half remains. On
  // fractions the additions count double, as tensor cores cut digits off instead of rounding.
  RandomData random;
  TestProduct whole(m, n, k, [&](std::size_t count) { return whole_numbers(random, count); });
  TestProduct fractional(m, n, k, [&](std::size_t count) { return fractions(random, count); });
  const std::vector<float> exact = to_floats(to_halves(whole.expected()));
  const std::vector<float> near = fractional.expected();
  const Tolerance rounding{half_rounding + rounding_bound(2 * std::size_t{k}), 0x1p-24};

  std::printf("M = %u, N = %u, K = %u\n", m, n, k);
  for (const HalfMatmulRung& rung : rungs) {
    if (!can_run(rung)) continue;
    if (!check(rung, rung.name, whole, exact, {0, 0})) return exit_wrong;
    if (!check(rung, "  on fractions, within rounding", fractional, near, rounding))
      return exit_wrong;
    report_rate(device, 2e-12 * m * n * k, "TFLOP/s",
                [&] { launch_half_matmul(rung.kernel, fractional.on_gpu()); });
  }
  return 0;
}
