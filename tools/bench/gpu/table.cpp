// The results as Markdown that lines up in a terminal too.
#include <fmt/format.h>

#include <algorithm>

#include "results.hpp"

namespace bench {
namespace {

using Row = std::vector<std::string>;

// The first row is the heading.
std::string aligned(std::vector<Row> rows) {
  std::vector<std::size_t> widths(rows.front().size());
  for (const Row& row : rows) {
    for (std::size_t i = 0; i < row.size(); ++i) widths[i] = std::max(widths[i], row[i].size());
  }
  Row rule;
  for (const std::size_t width : widths) rule.emplace_back(width, '-');
  rows.insert(rows.begin() + 1, rule);

  std::string text;
  for (const Row& row : rows) {
    for (std::size_t i = 0; i < row.size(); ++i) text += fmt::format("| {:{}} ", row[i], widths[i]);
    text += "|\n";
  }
  return text;
}

std::string target_table(const std::vector<Verdict>& verdicts) {
  std::vector<Row> rows{{"Work", "Ours, ms", "Rival", "Its ms", "Ratio", "Target", "Verdict"}};
  for (const Verdict& verdict : verdicts) {
    rows.push_back({verdict.label, fmt::format("{:.4f}", verdict.ours.milliseconds),
                    verdict.rival.name, fmt::format("{:.4f}", verdict.rival.milliseconds),
                    fmt::format("{:.3f}", verdict.ratio()),
                    fmt::format("{:.3f}", verdict.least_ratio), verdict.met() ? "met" : "MISSED"});
  }
  return aligned(rows);
}

Row heading_of(const Race& race) {
  Row heading{race.amount ? race.amount->unit + "/s" : "GB/s"};
  for (const Timing& timing : race.timings) heading.push_back(timing.name);
  return heading;
}

// Neighbouring races between the same contestants share a table.
std::string rate_tables(const std::vector<Race>& races) {
  std::vector<std::vector<Row>> tables;
  for (const Race& race : races) {
    const Row heading = heading_of(race);
    if (tables.empty() || tables.back().front() != heading) tables.emplace_back(1, heading);
    Row& row = tables.back().emplace_back(1, race.work);
    for (const Timing& timing : race.timings) {
      row.push_back(race.amount ? fmt::format("{:.2f}", race.amount->per_second(timing))
                                : fmt::format("{:.1f}", timing.gigabytes_per_second()));
    }
  }
  std::string text;
  for (const std::vector<Row>& table : tables) text += aligned(table) + "\n";
  return text;
}

}  // namespace

std::string as_markdown(const Results& results) {
  const std::vector<Verdict> verdicts = judge(results);
  const auto met = std::count_if(verdicts.begin(), verdicts.end(),
                                 [](const Verdict& verdict) { return verdict.met(); });
  return fmt::format("{}, CUDA {}, peak {:.0f} GB/s.\n\n{}{}\n{} of {} targets met.\n",
                     results.device, results.cuda_version, results.peak_gigabytes_per_second,
                     rate_tables(results.races), target_table(verdicts), met, verdicts.size());
}

}  // namespace bench
