// The counts of whole programs, above all against what Nsight Compute counted on a GPU.
#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <iterator>
#include <nlohmann/json.hpp>
#include <sstream>
#include <string>
#include <vector>

#include "build/compile.hpp"
#include "build/report.hpp"
#include "report/parse.hpp"
#include "support/catch.hpp"
#include "support/files.hpp"
#include "support/text.hpp"

using namespace lab;

namespace {

const fs::path here = LAB_SOURCE_DIR "/tests/sim/counters";

class CountedProgram {
 public:
  explicit CountedProgram(const fs::path& source, const char* flag = joining_flag) {
    const ProcessResult built = build_program({Backend::sim, {source}, program_, {flag}});
    INFO(built.out);
    REQUIRE(built.ok());
  }

  [[nodiscard]] std::string report(bool checks, bool fast = false) const {
    const fs::path file = scratch_.path() / "report.json";
    fs::remove(file);
    Command run({program_});
    configure_simulator(run, {checks, true, file});
    run.environment["CUDASIM_FAST"] = fast ? "1" : "0";
    run_process(run);
    return read_file(file);
  }

 private:
  TempFolder scratch_;
  fs::path program_ = scratch_.path() / "program";
};

// An access reaches the counters by one way with the checks on, and by another with them off.
Report count(const fs::path& source) {
  const CountedProgram program(source);
  const std::string unchecked = program.report(false);
  const auto kernels = [](const std::string& text) {
    return nlohmann::json::parse(text).at("kernels");
  };
  CHECK(nlohmann::json::diff(kernels(unchecked), kernels(program.report(true))).dump() == "[]");
  return parse_report(unchecked);
}

// As record.sh writes it. Nsight Compute leaves template arguments out of the name.
std::string row_of(const KernelLaunch& launch) {
  const Counters& c = launch.counters;
  return fmt::format("{}\t{}\t{}\t{}\t{}\t{}\t{}", launch.name.substr(0, launch.name.find('<')),
                     c.load_requests, c.load_sectors, c.store_requests, c.store_sectors,
                     c.shared_load_conflicts, c.shared_store_conflicts);
}

std::vector<std::string> recorded_rows(const std::string& name) {
  const std::vector<std::string> lines =
      split_lines(read_file(here / "recorded" / (name + ".tsv")));
  REQUIRE(lines.size() > 1);
  return {lines.begin() + 1, lines.end()};
}

void check_against_recording(const std::string& name) {
  const Report report = count(here / "recorded" / (name + ".cu"));
  const std::vector<std::string> rows = recorded_rows(name);
  REQUIRE(report.kernels.size() == rows.size());
  for (std::size_t launch = 0; launch < rows.size(); ++launch) {
    CAPTURE(launch);
    CHECK(row_of(report.kernels[launch]) == rows[launch]);
  }
}

}  // namespace

TEST_CASE("Counts equal Nsight Compute's: basic patterns") { check_against_recording("patterns"); }
TEST_CASE("Counts equal Nsight Compute's: layouts") { check_against_recording("layouts"); }
TEST_CASE("Counts equal Nsight Compute's: control flow") {
  check_against_recording("control_flow");
}
TEST_CASE("Counts equal Nsight Compute's: repeated loads") {
  check_against_recording("repeated_loads");
}
TEST_CASE("Counts equal Nsight Compute's: random lanes") {
  check_against_recording("random_lanes");
}
TEST_CASE("Counts equal Nsight Compute's: textbook kernels") {
  check_against_recording("textbook");
}
TEST_CASE("Counts equal Nsight Compute's: stages 06 to 08") { check_against_recording("stages"); }

TEST_CASE("The flops of each maths function are within 1% of Nsight Compute's") {
  const Report report = count(here / "recorded/maths_functions.cu");
  const std::vector<std::string> rows = recorded_rows("maths_functions");
  REQUIRE(report.kernels.size() == rows.size());
  for (std::size_t i = 0; i < rows.size(); ++i) {
    const double recorded = std::stod(rows[i].substr(rows[i].find('\t')));
    const auto counted = static_cast<double>(report.kernels[i].counters.flops);
    CAPTURE(rows[i], counted);
    CHECK(std::abs(counted - recorded) <= recorded / 100);
  }
}

TEST_CASE("An operation on a pair of narrow numbers counts for both") {
  const Report report = count(here / "programs/narrow_pairs.cu");
  CHECK(report.kernels.at(0).counters.flops == 32 * 3);
  CHECK(report.kernels.at(1).counters.flops == 32 * 3 * 2);
  CHECK(report.kernels.at(2).counters.flops == 32 * 3 * 2);
}

TEST_CASE("The flops in a loop's test count in every turn") {
  const Report report = count(here / "programs/loop_tests.cu");
  REQUIRE(report.kernels.size() == 2);
  for (const KernelLaunch& launch : report.kernels)
    CHECK(launch.counters.flops == Catch::Approx(32 * 100 * (3 + 2)).epsilon(0.02));
}

TEST_CASE("The manual gives both counts where compiled code differs from its source") {
  const Report report = count(here / "recorded/compiled_differently.cu");
  const std::vector<std::string> rows = recorded_rows("compiled_differently");
  const std::string manual = read_file(LAB_SOURCE_DIR "/docs/profiler.md");
  const auto four_counts = [](const std::string& row) {
    std::istringstream fields(row);
    const std::vector<std::string> words(std::istream_iterator<std::string>(fields), {});
    return fmt::format("{}/{}, {}/{}", words.at(1), words.at(2), words.at(3), words.at(4));
  };
  REQUIRE(report.kernels.size() == rows.size());
  for (std::size_t i = 0; i < rows.size(); ++i) {
    const KernelLaunch& launch = report.kernels[i];
    const std::string table_row = fmt::format("| `{}` | {} | {} |", launch.name,
                                              four_counts(row_of(launch)), four_counts(rows[i]));
    CAPTURE(table_row);
    CHECK(contains(manual, table_row));
  }
}

TEST_CASE("Atomics, barriers, shuffles and each buffer's use are counted") {
  const Report report = count(here / "programs/tallies.cu");
  REQUIRE(report.kernels.size() == 2);
  const Counters& sum = report.kernels[0].counters;
  CHECK(sum.shuffles == 3 * 2 * 5);
  CHECK(sum.barriers == 3 * 2);
  CHECK(sum.shared_atomics == 3 * 2);
  CHECK(sum.global_atomics == 3);
  CHECK(sum.load_bytes_used == 3 * 64 * 4);

  const std::vector<BufferTraffic>& buffers = report.kernels[1].buffers;
  REQUIRE(buffers.size() == 2);
  CHECK(buffers[0].bytes_read == 192 * 4);
  CHECK(buffers[0].bytes_written == 0);
  CHECK(buffers[0].reading_threads == 2);
  CHECK(buffers[0].most_bytes_by_one_thread == 128 * 4);
  CHECK(buffers[1].bytes_written == 2 * 4);
  CHECK(buffers[1].writing_threads == 2);
}

// The requests are the loads and stores in the PTX that nvcc 13.0 makes of these kernels.
TEST_CASE("An element moves in pieces of its type's alignment, whatever its address") {
  const Report report = count(here / "programs/alignments.cu");
  REQUIRE(report.kernels.size() == 3);
  CHECK(row_of(report.kernels[0]) == "colours\t4\t16\t4\t16\t0\t0");
  CHECK(row_of(report.kernels[1]) == "cast_inside\t4\t64\t4\t64\t0\t0");
  CHECK(row_of(report.kernels[2]) == "by_memcpy\t16\t256\t16\t256\t0\t0");
}

TEST_CASE("One load in the source may reach several buffers or spaces, or have several callers") {
  const Report report = count(here / "programs/one_site.cu");
  REQUIRE(report.kernels.size() == 3);
  CHECK(row_of(report.kernels[0]) == "two_buffers\t1\t8\t1\t4\t0\t0");
  CHECK(row_of(report.kernels[1]) == "two_spaces\t1\t4\t1\t4\t0\t0");
  CHECK(row_of(report.kernels[2]) == "two_callers\t2\t8\t1\t4\t0\t0");

  for (const KernelLaunch& launch : {report.kernels[0], report.kernels[1]}) {
    CAPTURE(launch.name);
    const auto is_read_by_half = [](const BufferTraffic& buffer) {
      return buffer.reading_threads == 16 && buffer.bytes_read == 16 * sizeof(int);
    };
    CHECK(std::count_if(launch.buffers.begin(), launch.buffers.end(), is_read_by_half) == 2);
  }
}

TEST_CASE("Every block is counted, even if only a sample would be checked") {
  const CountedProgram program(here / "programs/large_grid.cu", counting_flag);
  const Report report = parse_report(program.report(true, true));
  REQUIRE(report.kernels.size() == 1);
  CHECK(report.kernels[0].counters.store_requests == 256 * 256 / 32);
}

TEST_CASE("Long loops stay exact unless their addresses are irregular") {
  const Report report =
      parse_report(CountedProgram(here / "programs/long_loops.cu", counting_flag).report(false));
  REQUIRE(report.kernels.size() == 3);
  CHECK_FALSE(report.kernels[0].approximate);
  CHECK(report.kernels[0].counters.load_requests == 4'500'000);
  CHECK(report.kernels[1].approximate);
  CHECK_FALSE(report.kernels[2].approximate);
  CHECK(row_of(report.kernels[2]) == "take_turns\t1000\t4000\t1\t4\t0\t0");
}

TEST_CASE("A kernel that is stopped by a fault leaves its counts so far") {
  const Report report = count(here / "programs/stopped.cu");
  REQUIRE(report.kernels.size() == 1);
  CHECK(report.kernels[0].counters.store_sectors == 5);
  CHECK(report.kernels[0].counters.store_requests == 2);
}
