// Times the stages beside NVIDIA's own libraries. A missed target is news, not a failure.
#include <cstdio>
#include <fstream>
#include <optional>
#include <string>
#include <vector>

#include "../../../common/arguments.hpp"
#include "../../../common/device.cuh"
#include "../../../common/ladder.hpp"
#include "../../../common/measure.cuh"
#include "../../../common/problem.cuh"
#include "race.cuh"
#include "results.hpp"

namespace {

constexpr Option json_option{"--json", "also write the results to this file"};
constexpr Option svg_option{"--svg", "also draw a chart in this file"};

constexpr Option group_option{only_option.name, "run just one group of races, such as matmul"};

struct RaceGroup {
  const char* name;
  void (*append_races)(std::vector<bench::Race>&);
};

constexpr RaceGroup groups[] = {{"add", bench::race_adds},
                                {"host_to_host", bench::race_host_to_host},
                                {"transpose", bench::race_transposes},
                                {"sum", bench::race_sums},
                                {"occupancy", bench::race_occupancy},
                                {"filter", bench::race_filters},
                                {"scan", bench::race_scans},
                                {"histogram", bench::race_histograms},
                                {"sort", bench::race_sorts},
                                {"matmul", bench::race_matmuls},
                                {"half_matmul", bench::race_half_matmuls},
                                {"rows", bench::race_rows},
                                {"attention", bench::race_attention},
                                {"gpt2", bench::race_gpt2}};

// The largest race holds two inputs, an output and the expected output on the card.
void require_room() {
  if (longest_length({4, 2}) < bench::gibibyte) {
    cannot_run("the benchmark needs 4.5 GiB free on the card, and 3 GiB of memory on the host");
  }
}

std::string cuda_version() {
  return std::to_string(CUDART_VERSION / 1000) + "." + std::to_string(CUDART_VERSION % 1000 / 10);
}

void write_if_asked(const std::optional<std::string>& path, const std::string& text) {
  if (!path) return;
  std::ofstream file(*path);
  if (!(file << text << std::flush)) cannot_run("cannot write '" + *path + "'");
}

}  // namespace

int main(int argc, char** argv) {
  const Arguments arguments(argc, argv, {json_option, svg_option, group_option});
  const std::vector<RaceGroup> chosen = chosen_rungs(arguments, groups);
  const cudaDeviceProp device = require_gpu();
  require_room();

  bench::Results results{device.name, cuda_version(), peak_gigabytes_per_second(), {}};
  for (const RaceGroup& group : chosen) group.append_races(results.races);

  std::fputs(bench::as_markdown(results).c_str(), stdout);
  write_if_asked(arguments.text(json_option.name), bench::as_json(results));
  write_if_asked(arguments.text(svg_option.name), bench::as_svg(results));
  return 0;
}
