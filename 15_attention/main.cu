// Stage 15: the softmax, the layer norm and attention, which is all that a transformer needs
// besides its matrix products.
#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdio>
#include <string>
#include <variant>
#include <vector>

#include "../common/ladder.hpp"
#include "../common/measure.cuh"
#include "../common/problem.cuh"
#include "ladder.cuh"
#include "test_heads.cuh"
#include "test_rows.cuh"

constexpr Option rows_option{"--rows", "rows for the softmax and the layer norm"};
constexpr Option columns_option{"--columns", "floats in each of those rows"};
constexpr Option tokens_option{"--length", "tokens for attention"};
constexpr Option heads_option{"--heads", "heads for attention"};
constexpr Option width_option{"--width", "columns of each head: 64 or 128"};

struct Sizes {
  unsigned rows;
  unsigned columns;
  unsigned length;
  unsigned heads;
  unsigned width;
};

// The defaults are not whole blocks or tiles, which would hide mistakes.
Sizes read_sizes(const Arguments& arguments, const cudaDeviceProp& device) {
  const Sizes usual =
      is_simulator(device) ? Sizes{5, 1100, 150, 2, 64} : Sizes{4099, 4092, 2053, 32, 64};
  const std::size_t room = longest_length({5 * sizeof(float), 10 * sizeof(float)});
  const auto read = [&](const Option& option, std::size_t fallback, std::size_t elements_each) {
    const std::size_t most =
        std::min<std::size_t>(room / std::max<std::size_t>(elements_each, 1), 1 << 30);
    return static_cast<unsigned>(arguments.number(option.name, std::min(fallback, most), 0, most));
  };
  const std::string width = arguments.text(width_option.name).value_or("64");
  if (width != "64" && width != "128") cannot_run("--width must be 64 or 128, not '" + width + "'");

  Sizes sizes{};
  sizes.width = std::stoi(width);
  sizes.rows = read(rows_option, usual.rows, 1);
  sizes.columns = read(columns_option, usual.columns, sizes.rows);
  sizes.length = read(tokens_option, usual.length, std::sqrt(room));  // the scores are its square
  sizes.heads = read(heads_option, usual.heads, std::size_t{sizes.length} * sizes.width);
  return sizes;
}

template <typename Job>
bool try_rung(const char* name, Job kernel, const Sizes& sizes, const cudaDeviceProp& device) {
  TestRows test(sizes.rows, sizes.columns);
  const std::vector<float> expected = test.expected<Job>();
  test.poison();
  test.run(kernel);
  if (!check_result(name, test.actual().data(), expected.data(), expected.size(),
                    test.tolerance<Job>()))
    return false;
  report_speed(device, test.bytes<Job>(), [&] { test.run(kernel); });
  return true;
}

bool try_rung(const char* name, Attention kernel, const Sizes& sizes,
              const cudaDeviceProp& device) {
  TestHeads test(sizes.heads, sizes.length, sizes.width);
  DeviceBuffer<float> scores(kernel == Attention::plain ? std::size_t{sizes.length} * sizes.length
                                                        : 0);
  const auto run = [&] { launch_attention(kernel, test.on_gpu(), scores.data()); };
  const std::vector<float> expected = test.expected();
  test.poison();
  run();
  if (!check_result(name, test.actual().data(), expected.data(), expected.size(),
                    TestHeads::tolerance))
    return false;
  report_rate(device, test.on_gpu().teraflop(), "TFLOP/s", run);
  return true;
}

int main(int argc, char** argv) {
  const Arguments arguments(
      argc, argv,
      {rows_option, columns_option, tokens_option, heads_option, width_option, only_option});
  const std::vector<Rung> rungs = chosen_rungs(arguments, attention_ladder);
  const cudaDeviceProp device = require_gpu();
  const Sizes sizes = read_sizes(arguments, device);

  std::printf("%u rows of %u floats; %u heads of %u tokens, %u wide\n", sizes.rows, sizes.columns,
              sizes.heads, sizes.length, sizes.width);
  for (const Rung& rung : rungs) {
    if (!can_run(rung.name, rung.least_capability)) continue;
    const auto try_kernel = [&](auto kernel) { return try_rung(rung.name, kernel, sizes, device); };
    if (!std::visit(try_kernel, rung.kernel)) return exit_wrong;
  }
  return 0;
}
