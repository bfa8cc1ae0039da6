// Stage 15's attention beside the kernels that PyTorch has for it.
#include <variant>

#include "../../../15_attention/ladder.cuh"
#include "data.cuh"
#include "pytorch.hpp"
#include "race.cuh"

namespace bench {
namespace {

PeerRace race_heads(unsigned width) {
  constexpr unsigned count = 4 * 16;
  constexpr unsigned length = 4096;
  const std::size_t elements = std::size_t{count} * length * width;
  const DeviceBuffer<half> queries = signed_random_buffer<half>(elements, 12345);
  const DeviceBuffer<half> keys = signed_random_buffer<half>(elements, 67890);
  const DeviceBuffer<half> values = signed_random_buffer<half>(elements, 13579);
  DeviceBuffer<float> scores(std::size_t{length} * length);
  DeviceBuffer<half> out(elements);
  DeviceBuffer<half> expected(elements);
  Heads heads{queries.data(), keys.data(), values.data(), expected.data(), count, length, width};
  launch_attention(Attention::plain, heads, scores.data());
  heads.out = out.data();

  std::vector<Contestant> contestants;
  for (const Rung& rung : attention_ladder) {
    const Attention* kernel = std::get_if<Attention>(&rung.kernel);
    if (kernel == nullptr || !can_run(rung.name, rung.least_capability)) continue;
    const auto run = [&, kernel] { launch_attention(*kernel, heads, scores.data()); };
    contestants.push_back({rung.name, 4 * out.bytes(), run});
  }
  const std::string work = "causal attention, width " + std::to_string(width);
  require_right(work, contestants, output_near(expected, out.data(), 2 * half_rounding));
  return {{work, time_in_turn(contestants), {}, Amount{heads.teraflop(), "TFLOP"}},
          "attention:4,16,4096," + std::to_string(width),
          {{contestants.back().name, {"FlashAttention-2"}, 0.90}}};
}

}  // namespace

void race_attention(std::vector<Race>& races) {
  append_with_pytorch(races, {race_heads(64), race_heads(128)});
}

}  // namespace bench
