#include "profile/table.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <vector>

#include "profile/diagnosis.hpp"
#include "profile/summary.hpp"
#include "profile/wording.hpp"
#include "support/terminal.hpp"
#include "support/text.hpp"

namespace lab {
namespace {

struct Row {
  std::string name;
  std::vector<std::string> cells;
};

std::vector<Row> rows_of(const KernelLaunch& launch, const std::vector<ColumnGroup>& groups) {
  std::vector<Row> rows = {{"line", {}}};
  for (const ColumnGroup& group : groups) {
    rows[0].cells.insert(rows[0].cells.end(), group.columns.begin(), group.columns.end());
  }
  for (const LineCounters& line : launch.lines) {
    rows.push_back(
        {place_text(fs::path(line.file).filename(), line.line), cells_of(groups, line.counters)});
  }
  if (launch.lines.size() != 1) rows.push_back({"total", cells_of(groups, launch.counters)});
  return rows;
}

// Adds one group of columns to `lines`: its heading to the first, and a row to each of the others.
void append_group(std::vector<std::string>& lines, const std::vector<Row>& rows,
                  const ColumnGroup& group, std::size_t first_column) {
  std::size_t group_width = 0;
  for (std::size_t column = first_column; column < first_column + group.columns.size(); ++column) {
    std::size_t width = 0;
    for (const Row& row : rows) width = std::max(width, row.cells[column].size());
    width += column == first_column ? 3 : 1;
    for (std::size_t i = 0; i < rows.size(); ++i) {
      lines[i + 1] += fmt::format("{:>{}}", rows[i].cells[column], width);
    }
    group_width += width;
  }
  lines[0] += fmt::format("   {:<{}}", group.heading, group_width - 3);
}

std::string counts_table(const KernelLaunch& launch) {
  const std::vector<ColumnGroup> groups = columns_for(launch.counters);
  if (groups.empty()) return fmt::format("  {}\n", no_traffic_text);
  const std::vector<Row> rows = rows_of(launch, groups);
  std::size_t name_width = 0;
  for (const Row& row : rows) name_width = std::max(name_width, row.name.size());
  std::vector<std::string> lines = {std::string(name_width, ' ')};
  for (const Row& row : rows) lines.push_back(fmt::format("{:<{}}", row.name, name_width));

  std::size_t column = 0;
  for (const ColumnGroup& group : groups) {
    append_group(lines, rows, group, column);
    column += group.columns.size();
  }
  std::string text;
  for (const std::string& line : lines) {
    text += fmt::format("  {}\n", line.substr(0, line.find_last_not_of(' ') + 1));
  }
  return text;
}

std::string verdict(const KernelLaunch& launch, Sources& sources) {
  const auto diagnosis = diagnose(launch);
  if (!diagnosis) return launch.lines.empty() ? "" : fmt::format("  {}\n", nothing_wasted);
  const LineCounters& line = *diagnosis->line;
  return fmt::format("  {} {}: {}\n    {}\n    {}\n", styled("Worst line:", Style::yellow),
                     place_text(line.file, line.line), trim(sources.line(line.file, line.line)),
                     diagnosis->cause, diagnosis->cure);
}

}  // namespace

std::string launches_table(const std::vector<KernelLaunch>& launches) {
  const LaunchSummary summary = summarise(launches);
  Sources sources;
  std::string text = summary.groups.empty() ? "\nThe program launched no kernel.\n" : "";
  for (const LaunchGroup& group : summary.groups) {
    const KernelLaunch& launch = *group.first;
    text += fmt::format("\n{}, {}\n{}{}", styled(launch_text(launch), Style::bold), group.origin(),
                        counts_table(launch), verdict(launch, sources));
    if (launch.approximate) text += fmt::format("  {}\n", approximate_text);
  }
  if (summary.launches_left_out != 0) {
    text += fmt::format("\n{}\n", left_out_text(summary.launches_left_out));
  }
  return text;
}

std::string profile_table(const Report& report) {
  return fmt::format("{}\n{}\n", launches_table(report.kernels), copies_text(report.timeline));
}

}  // namespace lab
