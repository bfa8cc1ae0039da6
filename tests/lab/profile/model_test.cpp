// What `lab profile` says of a kernel's speed, and of its limits.
#include <nlohmann/json.hpp>
#include <string>
#include <vector>

#include "profile/measured.hpp"
#include "profile/occupancy.hpp"
#include "support/catch.hpp"
#include "support/files.hpp"
#include "support/run_lab.hpp"
#include "support/text.hpp"

using namespace lab;
using nlohmann::json;

namespace {

struct Profiled {
  std::string table, page;
  json kernels;

  explicit Profiled(std::vector<std::string> arguments) {
    const TempFolder folder;
    const fs::path json_file = folder.path() / "counts.json",
                   page_file = folder.path() / "page.html";
    arguments.insert(arguments.begin(), {"profile", "--json", json_file, "--html", page_file});
    const ProcessResult result = testing::run_lab(arguments);
    INFO(result.err);
    REQUIRE(result.ok());
    table = result.out;
    page = read_file(page_file);
    kernels = json::parse(read_file(json_file)).at("kernels");
  }

  [[nodiscard]] json operator[](const std::string& name) const {
    for (const json& kernel : kernels) {
      if (kernel.at("name") == name) return kernel;
    }
    FAIL("no launch of " << name);
    return {};
  }

  [[nodiscard]] double time_of(const std::string& name) const {
    return (*this)[name].at("estimated_microseconds");
  }
};

std::string first_advice(const json& kernel) {
  return kernel.at("advice").empty() ? "" : kernel["advice"][0].dump();
}

}  // namespace

TEST_CASE("Each limit is counted and named, and its mended twin is not told of it") {
  const Profiled run({LAB_SOURCE_DIR "/tests/lab/profile/programs/limits.cu"});
  CHECK(first_advice(run["copy"]).empty());
  CHECK(run["copy"]["occupancy"] == 1.0);
  CHECK(run.kernels[1]["active_lanes"] == 1.0);
  CHECK_THAT(first_advice(run.kernels[1]), ContainsSubstring("leaves 31 of its 32 lanes idle"));

  CHECK(run["lanes_differ"]["flops"] == 8 * 8 * 500 * 2);
  CHECK(run["lanes_differ"]["divergent_branches"] == 8 * 8);
  CHECK_THAT(first_advice(run["lanes_differ"]), ContainsSubstring("go different ways"));
  CHECK(run["warps_differ"]["flops"] == 8 * 32 * 500 * 2);
  CHECK(run["warps_differ"]["divergent_branches"] == 0);
  CHECK(run["warps_differ"]["active_lanes"] == 32.0);

  CHECK(run["hog"]["occupancy_limit"] == "shared_memory");
  CHECK(run["hog"]["bound_by"] == "latency");
  CHECK_THAT(first_advice(run["hog"]), ContainsSubstring("46.9 KiB of shared memory"));

  CHECK(run["private_table<false>"]["local_requests"] == 8 * 8 * 65);
  CHECK_THAT(first_advice(run["private_table<false>"]), ContainsSubstring("lies in local memory"));
  CHECK(run["private_table<true>"]["local_requests"] == 0);

  CHECK(run["read_constant<true>"]["constant_conflicts"] == 8 * 8 * 31);
  CHECK_THAT(first_advice(run["read_constant<true>"]), ContainsSubstring("constant memory"));
  CHECK(run["read_constant<false>"]["constant_conflicts"] == 0);

  CHECK(run["add_to_one"]["atomic_collisions"] == 8 * 8 * 31);
  CHECK(run["add_to_one"]["bound_by"] == "atomics");

  CHECK(run["untiled"]["reads_per_byte"] == 128.0);
  CHECK_THAT(first_advice(run["untiled"]), ContainsSubstring("Each byte is loaded 128 times"));

  CHECK_THAT(first_advice(run["conflicting<true>"]), ContainsSubstring("pad each row"));
  CHECK(run["conflicting<false>"]["shared_store_conflicts"] > 0);
  CHECK_THAT(run["conflicting<false>"]["advice"].dump(), !ContainsSubstring("pad"));

  for (const std::string& shown : {run.table, run.page})
    CHECK_THAT(shown, ContainsSubstring("a model's estimates") ||
                          ContainsSubstring("a model&#39;s estimates"));
  CHECK_THAT(run.table, ContainsSubstring("Side by side"));
  CHECK_THAT(run.page, ContainsSubstring("Roofline"));
}

TEST_CASE("The tensor cores' loads are counted as a GPU makes them, and get cures that fit") {
  const Profiled run({LAB_SOURCE_DIR "/tests/lab/profile/programs/tensor_cores.cu"});
  constexpr int turns = 64, conflicts_of_a_matrix = 7;
  for (const json& kernel : run.kernels) CHECK(kernel["shuffles"] == 0);

  for (const char* plain : {"four_matrices<64, false>", "four_matrices<64, true>"}) {
    CHECK(run[plain]["shared_load_requests"] == turns);
    CHECK(run[plain]["shared_load_conflicts"] == turns * 4 * conflicts_of_a_matrix);
    CHECK(run[plain]["tensor_flops"] == turns * 2 * 16 * 16 * 16);
    CHECK_THAT(first_advice(run[plain]), ContainsSubstring("Swizzle"));
  }
  CHECK(run["four_matrices<72, false>"]["shared_load_conflicts"] == 0);
  CHECK(run["one_matrix"]["shared_load_conflicts"] == conflicts_of_a_matrix);

  // WMMA's layout is hidden, so a swizzle is no cure for it.
  const json wmma = run["from_shared<64, wmma::row_major>"];
  CHECK(wmma["shared_load_conflicts"] == turns * 2 * 4 * conflicts_of_a_matrix);
  CHECK_THAT(first_advice(wmma), ContainsSubstring("Pad each row by 16 bytes"));
  CHECK(run["from_shared<72, wmma::col_major>"]["shared_load_conflicts"] == 0);

  CHECK(run["copy_or_clear"]["shared_store_requests"] == 1);
}

// On an H100, each of these steps gains 1.6 times or more.
TEST_CASE("The matmul ladder is ranked as a GPU ranks it, from a sample of its blocks") {
  const Profiled run(
      {"13", "--fast", "--no-checks", "--", "--m", "512", "--n", "512", "--k", "128"});
  CHECK(run.time_of("matmul_naive") > 4 * run.time_of("matmul_coalesced"));
  CHECK(run.time_of("matmul_coalesced") > 1.2 * run.time_of("matmul_shared"));
  CHECK(run.time_of("matmul_shared") > 2 * run.time_of("matmul_registers"));
  CHECK(run["matmul_naive"]["counted_blocks"] < 256);
  CHECK(run["matmul_naive"]["load_requests"] == 2 * 512 * 512 * 128 / 32);
  for (const char* rung : {"matmul_naive", "matmul_shared", "matmul_registers"})
    CHECK(run[rung]["flops"] == 2 * 512 * 512 * 128);
  CHECK_THAT(first_advice(run["matmul_naive"]), ContainsSubstring("32 sectors where 4 would do"));
  CHECK_THAT(first_advice(run["matmul_coalesced"]), ContainsSubstring("Each byte is loaded"));
  CHECK(first_advice(run["matmul_warps<Pack>"]).empty());
}

TEST_CASE("A larger card is faster, and a grid can be too small for it") {
  const auto on = [](const char* card) {
    return Profiled({"06", "--device", card, "--no-checks", "--", "--length", "16384"});
  };
  const Profiled small = on("small"), large = on("h100");
  CHECK(large.time_of("add_single") < small.time_of("add_single"));
  CHECK(large["add_single"]["occupancy_limit"] == "grid");
  CHECK_THAT(large.table, ContainsSubstring("it has 64 blocks for 132 multiprocessors"));
}

TEST_CASE("Registers come from ptxas if it has counted them, and are otherwise estimated") {
  const CountedRegisters counted = parse_ptxas_output(
      "ptxas info    : Compiling entry function '_Z4workPf' for 'sm_90'\n"
      "ptxas info    : Function properties for _Z4workPf\n"
      "    232 bytes stack frame, 460 bytes spill stores, 456 bytes spill loads\n"
      "ptxas info    : Used 64 registers, used 0 barriers, 232 bytes cumulative stack size\n");
  KernelLaunch launch;
  launch.grid = {10000, 1, 1};
  launch.block = {128, 1, 1};
  launch.needs = Needs{"_ZL4workPf", 110, 128, 8};
  const Registers exact = registers_of(launch, counted), guessed = registers_of(launch, {});
  CHECK((exact.used == 64 && exact.spilled == 58 && !exact.is_estimate));
  CHECK((guessed.used == 64 && guessed.spilled == 46 && guessed.is_estimate));

  const Occupancy occupancy = occupancy_of(launch, {110}, cudasim::cards[0]);
  CHECK(occupancy.share == 0.25);
  CHECK(occupancy.limit == "registers");
}

TEST_CASE("Nsight Compute's rows become the same counts, marked as measured") {
  std::string log =
      "==PROF== Connected to process 7\n"
      R"("ID","Kernel Name","Block Size","Grid Size","Metric Name","Metric Unit","Metric Value")"
      "\r\n";
  const auto add_row = [&](const char* id, const char* metric, const char* value) {
    log += std::string("\"") + id + R"x(","add","(32, 8, 1)","(5, 1, 1)",")x" + metric +
           R"(","",")" + value + "\"\n";
  };
  add_row("0", "gpu__time_duration.sum", "12,500");
  add_row("0", "smsp__sass_thread_inst_executed_op_ffma_pred_on.sum", "1,000");
  add_row("0", "smsp__sass_thread_inst_executed_op_dadd_pred_on.sum", "5");
  add_row("1", "l1tex__t_requests_pipe_lsu_mem_global_op_ld.sum", "40");
  add_row("1", "l1tex__t_sectors_pipe_lsu_mem_global_op_ld.sum", "160");
  const std::vector<MeasuredLaunch> launches = parse_measurements(log);
  REQUIRE(launches.size() == 2);
  const json kernels = json::parse(measured_json(launches)).at("kernels");
  CHECK(kernels[0]["measured_microseconds"] == 12.5);
  CHECK(kernels[0]["flops"] == 2005);
  CHECK(kernels[1]["load_requests"] == 40);
  CHECK_THAT(measured_table(launches), ContainsSubstring("add<<<5, (32, 8)>>>"));
  CHECK(measured_table(launches) == measured_table({launches[0]}));  // equal launches show once
  CHECK_THAT(measured_table(launches), !ContainsSubstring("estimate"));
  CHECK_THROWS_WITH(parse_measurements("==ERROR== ERR_NVGPUCTRPERM - no permission\n"),
                    ContainsSubstring("may not read"));
}
