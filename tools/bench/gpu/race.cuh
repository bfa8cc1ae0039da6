// Checks several ways of doing the same work, and then times them in turn.
#pragma once

#include <cstddef>
#include <cstdio>
#include <cstdlib>
#include <functional>
#include <string>
#include <vector>

#include "../../../common/cuda_check.cuh"
#include "../../../common/exit_status.hpp"
#include "../../../common/measure.cuh"
#include "results.hpp"

namespace bench {

constexpr unsigned block_size = 256;  // the stages' default
constexpr std::size_t mebibyte = std::size_t{1} << 20;
constexpr std::size_t gibibyte = std::size_t{1} << 30;

inline std::string size_name(std::size_t bytes) {
  return bytes < gibibyte ? std::to_string(bytes / mebibyte) + " MiB"
                          : std::to_string(bytes / gibibyte) + " GiB";
}

struct Contestant {
  std::string name;
  std::size_t bytes;
  std::function<void()> run;
};

// Where the contestants write, and how to tell whether what is there is right.
struct Output {
  std::function<void()> poison;
  std::function<bool()> is_right;
};

// Every byte becomes 0xFF, which makes a floating-point number NaN.
inline void poison_device_memory(void* data, std::size_t bytes) {
  CUDA_CHECK(cudaMemset(data, 0xFF, bytes));
}

// Ends the program at the first contestant that does not turn a poisoned output into a right one.
inline void require_right(const std::string& work, const std::vector<Contestant>& contestants,
                          const Output& output) {
  for (const Contestant& contestant : contestants) {
    output.poison();
    contestant.run();
    CUDA_CHECK(cudaDeviceSynchronize());
    if (output.is_right()) continue;
    std::fprintf(stderr, "error: %s: %s is wrong\n", work.c_str(), contestant.name.c_str());
    std::exit(exit_wrong);
  }
}

// One sample of each per round, so that a drifting clock or temperature is the same for all.
inline std::vector<Timing> time_in_turn(const std::vector<Contestant>& contestants) {
  std::vector<Samples> samples(contestants.size());
  for (bool sampled = true; sampled;) {
    sampled = false;
    for (std::size_t i = 0; i < contestants.size(); ++i) {
      if (samples[i].enough()) continue;
      samples[i].take(contestants[i].run);
      sampled = true;
    }
  }
  std::vector<Timing> timings;
  timings.reserve(contestants.size());
  for (std::size_t i = 0; i < contestants.size(); ++i) {
    timings.push_back({contestants[i].name, contestants[i].bytes, samples[i].median_ms()});
  }
  return timings;
}

// Each appends its races.
void race_adds(std::vector<Race>& races);
void race_host_to_host(std::vector<Race>& races);
void race_transposes(std::vector<Race>& races);
void race_sums(std::vector<Race>& races);
void race_occupancy(std::vector<Race>& races);
void race_filters(std::vector<Race>& races);
void race_scans(std::vector<Race>& races);
void race_histograms(std::vector<Race>& races);
void race_sorts(std::vector<Race>& races);
void race_matmuls(std::vector<Race>& races);
void race_half_matmuls(std::vector<Race>& races);
void race_rows(std::vector<Race>& races);
void race_attention(std::vector<Race>& races);
void race_gpt2(std::vector<Race>& races);

}  // namespace bench
