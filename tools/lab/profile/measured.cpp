#include "profile/measured.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <iomanip>
#include <map>
#include <nlohmann/json.hpp>
#include <set>
#include <sstream>
#include <utility>

#include "profile/summary.hpp"
#include "profile/table.hpp"
#include "profile/wording.hpp"
#include "support/terminal.hpp"
#include "support/text.hpp"

namespace lab {
namespace {

// A count is the sum of its metrics, each times a weight.
struct Metric {
  const char* name;
  std::uint64_t Counters::*count;
  int weight = 1;
};
constexpr Metric counted_metrics[] = {
    {"l1tex__t_requests_pipe_lsu_mem_global_op_ld.sum", &Counters::load_requests},
    {"l1tex__t_sectors_pipe_lsu_mem_global_op_ld.sum", &Counters::load_sectors},
    {"smsp__sass_data_bytes_mem_global_op_ld.sum", &Counters::load_bytes_used},
    {"l1tex__t_requests_pipe_lsu_mem_global_op_st.sum", &Counters::store_requests},
    {"l1tex__t_sectors_pipe_lsu_mem_global_op_st.sum", &Counters::store_sectors},
    {"smsp__sass_data_bytes_mem_global_op_st.sum", &Counters::store_bytes_used},
    {"smsp__inst_executed_op_shared_ld.sum", &Counters::shared_load_requests},
    {"l1tex__data_bank_conflicts_pipe_lsu_mem_shared_op_ld.sum", &Counters::shared_load_conflicts},
    {"smsp__inst_executed_op_shared_st.sum", &Counters::shared_store_requests},
    {"l1tex__data_bank_conflicts_pipe_lsu_mem_shared_op_st.sum", &Counters::shared_store_conflicts},
    {"smsp__inst_executed.sum", &Counters::instructions},
    {"smsp__thread_inst_executed.sum", &Counters::lane_instructions},
    {"smsp__sass_thread_inst_executed_op_fadd_pred_on.sum", &Counters::flops},
    {"smsp__sass_thread_inst_executed_op_fmul_pred_on.sum", &Counters::flops},
    {"smsp__sass_thread_inst_executed_op_ffma_pred_on.sum", &Counters::flops, 2},
    {"smsp__sass_thread_inst_executed_op_dadd_pred_on.sum", &Counters::double_flops},
    {"smsp__sass_thread_inst_executed_op_dmul_pred_on.sum", &Counters::double_flops},
    {"smsp__sass_thread_inst_executed_op_dfma_pred_on.sum", &Counters::double_flops, 2},
    {"smsp__sass_branch_targets_threads_divergent.sum", &Counters::divergent_branches},
    {"l1tex__t_sectors_pipe_lsu_mem_global_op_ld_lookup_miss.sum", &Counters::fetched_sectors},
    {"l1tex__t_requests_pipe_lsu_mem_local_op_ld.sum", &Counters::local_requests},
    {"l1tex__t_requests_pipe_lsu_mem_local_op_st.sum", &Counters::local_requests}};
constexpr const char* time_metric = "gpu__time_duration.sum";
constexpr const char* occupancy_metric = "sm__warps_active.avg.pct_of_peak_sustained_active";
constexpr const char* registers_metric = "launch__registers_per_thread";
constexpr std::size_t most_measured_tables = 40;

std::vector<std::string> quoted_fields(const std::string& line) {
  std::istringstream text(line);
  std::vector<std::string> fields;
  for (std::string field; text >> std::quoted(field); text.ignore()) fields.push_back(field);
  return fields;
}

// As in "(32, 8, 1)".
std::array<std::uint64_t, 3> extent_in(const std::string& field) {
  std::array<std::uint64_t, 3> extent{};
  std::istringstream text(field);
  for (std::uint64_t& side : extent) text.ignore() >> side;
  return extent;
}

void add_metric(MeasuredLaunch& measured, const std::string& name, double value) {
  if (name == time_metric) measured.microseconds = value / 1000;
  if (name == occupancy_metric) measured.occupancy = value / 100;
  if (name == registers_metric) measured.registers = std::llround(value);
  Counters& counts = measured.launch.counters;
  for (const Metric& metric : counted_metrics) {
    if (name != metric.name) continue;
    const std::uint64_t amount = std::llround(value) * metric.weight;
    counts.*metric.count += amount;
    if (metric.count == &Counters::double_flops) counts.flops += amount;
  }
}

}  // namespace

std::vector<std::string> nsight_command(const fs::path& ncu, const fs::path& log) {
  std::vector<std::string> metrics{time_metric, occupancy_metric, registers_metric};
  for (const Metric& metric : counted_metrics) metrics.emplace_back(metric.name);
  // Measuring a launch takes about a second, and a program that times itself makes thousands.
  // Mangled names tell a template's instances apart.
  return {ncu,
          "--clock-control=none",
          "--kernel-name-base=mangled",
          "--kernel-id=:::^[1-3]$",
          "--csv",
          "--print-units=base",
          "--print-kernel-base=function",
          "--metrics",
          join(metrics, ","),
          "--log-file",
          log};
}

// There is a row for each launch and metric.
std::vector<MeasuredLaunch> parse_measurements(const std::string& log) {
  std::vector<MeasuredLaunch> launches;
  std::vector<std::string> headings;
  std::string last_id;
  for (const std::string& line : split_lines(log)) {
    if (contains(line, "ERR_NVGPUCTRPERM"))
      throw Error(
          "Nsight Compute may not read this GPU's counters: ask the machine's administrator, or "
          "leave out --gpu.");
    if (!starts_with(line, "\"")) continue;
    const std::vector<std::string> fields = quoted_fields(line);
    if (headings.empty()) {
      headings = fields;
      continue;
    }
    std::map<std::string, std::string> row;
    for (std::size_t i = 0; i < std::min(fields.size(), headings.size()); ++i)
      row[headings[i]] = fields[i];
    if (std::exchange(last_id, row["ID"]) != row["ID"] || launches.empty()) {
      KernelLaunch& launch = launches.emplace_back().launch;
      launch.name = row["Kernel Name"];
      launch.grid = extent_in(row["Grid Size"]);
      launch.block = extent_in(row["Block Size"]);
    }
    // One that the card lacks is "n/a", which counts as 0.
    add_metric(launches.back(), row["Metric Name"],
               std::strtod(replace_all(row["Metric Value"], ",", "").c_str(), nullptr));
  }
  return launches;
}

std::string measured_table(const std::vector<MeasuredLaunch>& launches) {
  if (launches.empty()) return "\nNsight Compute measured no kernel.\n";
  std::string text;
  std::vector<std::vector<std::string>> rows{
      {"kernel", "measured", "occupancy", "lanes", "registers"}};
  std::set<std::string> shapes;
  for (const auto& [launch, microseconds, occupancy, registers] : launches) {
    if (!shapes.insert(launch_text(launch)).second || rows.size() > most_measured_tables) continue;
    text +=
        fmt::format("\n{}\n{}", styled(launch_text(launch), Style::bold), counts_tables(launch));
    rows.push_back({launch_text(launch), time_text(microseconds),
                    amount_text(100 * occupancy) + "%", amount_text(active_lanes(launch.counters)),
                    std::to_string(registers)});
  }
  if (shapes.size() > most_measured_tables)
    text += fmt::format("\n{}\n", left_out_text(shapes.size() - most_measured_tables));
  return fmt::format(
      "{}\n{}\n{}\nAll of this was measured by Nsight Compute. It slows the program down, so "
      "ignore any\ntimes that the program printed.\n",
      text, styled("Side by side", Style::bold), aligned_rows(rows));
}

std::string measured_json(const std::vector<MeasuredLaunch>& launches) {
  nlohmann::json kernels = nlohmann::json::array();
  for (const auto& [launch, microseconds, occupancy, registers] : launches) {
    nlohmann::json& kernel = kernels.emplace_back();
    kernel = {{"name", launch.name},
              {"grid", launch.grid},
              {"block", launch.block},
              {"measured_microseconds", microseconds},
              {"occupancy", occupancy},
              {"registers", registers},
              {"active_lanes", active_lanes(launch.counters)}};
    for (const cudasim::CountField& field : cudasim::count_fields) {
      const auto feeds_it = [&](const Metric& metric) { return metric.count == field.member; };
      if (std::any_of(std::begin(counted_metrics), std::end(counted_metrics), feeds_it))
        kernel[field.name] = launch.counters.*field.member;
    }
  }
  return nlohmann::json{{"format", 1}, {"kernels", kernels}}.dump() + "\n";
}

}  // namespace lab
