#include "execution/block_samples.hpp"

#include <algorithm>
#include <map>
#include <random>
#include <string>
#include <tuple>

#include "base/immortal.hpp"
#include "base/settings.hpp"
#include "execution/running.hpp"
#include "rehearsal/samples.hpp"

namespace cudasim {
namespace {

// A launch of no more threads is checked in full.
constexpr std::uint64_t most_threads_always_checked = 16384;
// A timing loop shows few mistakes after its first turns, so then the sample is the least.
constexpr unsigned most_repeats_sampled_in_full = 3;

bool has_been_repeated_often() {
  using Launch = std::tuple<const Kernel*, std::uint64_t, unsigned, std::string>;
  const KernelCall& call = *running.call;
  const Launch launch{call.kernel, volume_of(running.shape.grid), running.thread_count,
                      std::string(call.arguments, call.kernel->argument_bytes)};
  return ++immortal<std::map<Launch, std::uint64_t>>()[launch] > most_repeats_sampled_in_full;
}

}  // namespace

std::vector<std::uint64_t> blocks_to_check(std::uint64_t blocks) {
  if (!settings.fast) return {};
  if (has_been_repeated_often() && blocks > 2) return {0, blocks - 1};
  if (blocks <= most_threads_always_checked / running.thread_count) return {};
  return rehearsal::choose_blocks(running.shape.grid);
}

std::vector<std::uint64_t> other_blocks_to_count(std::uint64_t blocks, std::uint64_t steps) {
  constexpr std::uint64_t steps_to_count = 100'000'000, fewest_blocks = 4, most_blocks = 1024;
  const std::uint64_t parts =
      std::min(std::clamp(steps_to_count / steps, fewest_blocks, most_blocks), blocks);
  const auto start_of = [&](std::uint64_t part) {
    return blocks / parts * part + blocks % parts * part / parts;
  };
  std::minstd_rand places;  // evenly spaced blocks might all lie in one column
  std::vector<std::uint64_t> sample;
  for (std::uint64_t part = 1; part < parts; ++part)
    sample.push_back(start_of(part) + places() % (start_of(part + 1) - start_of(part)));
  return sample;
}

}  // namespace cudasim
