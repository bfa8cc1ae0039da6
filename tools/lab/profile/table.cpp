#include "profile/table.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>
#include <vector>

#include "profile/verdict.hpp"
#include "profile/wording.hpp"
#include "support/terminal.hpp"
#include "support/text.hpp"
#include "support/unicode.hpp"

namespace lab {
namespace {

constexpr std::size_t most_launches_in_full = 14;

struct Row {
  std::string name;
  std::vector<std::string> cells;
};

std::vector<Row> rows_of(const KernelLaunch& launch, const std::vector<ColumnGroup>& groups) {
  std::vector<Row> rows = {{"line", {}}};
  for (const ColumnGroup& group : groups) {
    for (const cudasim::CountField* field : group.fields) rows[0].cells.emplace_back(field->column);
  }
  for (const LineCounters& line : launch.lines) {
    const std::vector<std::string> cells = cells_of(groups, line.counters);
    if (!join(cells, "").empty())
      rows.push_back({place_text(fs::path(line.file).filename(), line.line), cells});
  }
  if (rows.size() != 2) rows.push_back({"total", cells_of(groups, launch.counters)});
  return rows;
}

// Adds one group of columns to `lines`: its heading to the first, and a row to each of the others.
void append_group(std::vector<std::string>& lines, const std::vector<Row>& rows,
                  const ColumnGroup& group, std::size_t first_column) {
  std::size_t group_width = 0;
  for (std::size_t column = first_column; column < first_column + group.fields.size(); ++column) {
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

std::string counts_table(const KernelLaunch& launch, const std::vector<ColumnGroup>& groups) {
  const std::vector<Row> rows = rows_of(launch, groups);
  std::size_t name_width = 0;
  for (const Row& row : rows) name_width = std::max(name_width, row.name.size());
  std::vector<std::string> lines = {std::string(name_width, ' ')};
  for (const Row& row : rows) lines.push_back(fmt::format("{:<{}}", row.name, name_width));

  std::size_t column = 0;
  for (const ColumnGroup& group : groups) {
    append_group(lines, rows, group, column);
    column += group.fields.size();
  }
  std::string text;
  for (const std::string& line : lines) {
    text += fmt::format("  {}\n", line.substr(0, line.find_last_not_of(' ') + 1));
  }
  return text;
}

std::string remark_text(const Remark& remark, Sources& sources) {
  const auto& [line, access, cause, cure] = remark.diagnosis;
  const std::string heading = styled(remark.heading + ":", Style::yellow);
  if (line == nullptr) return fmt::format("  {} {}\n    {}\n", heading, cause, cure);
  return fmt::format("  {} {}: {}\n    {}\n    {}\n", heading, place_text(line->file, line->line),
                     plain_text(trim(sources.line(line->file, line->line))), cause, cure);
}

std::string groups_text(const LaunchSummary& summary, const Target& target) {
  Sources sources;
  std::string text = summary.groups.empty() ? "\nThe program launched no kernel.\n" : "";
  std::set<std::string> names;
  std::size_t shown = 0;
  for (const LaunchGroup& group : summary.groups) {
    const bool is_new_kernel = names.insert(group.first->name).second;
    // The others still have their rows in the comparison.
    if (++shown > most_launches_in_full && !is_new_kernel && group.first->needs) continue;
    const LaunchVerdict verdict = verdict_on(group, target);
    text +=
        fmt::format("\n{}, {}\n", styled(launch_text(*group.first), Style::bold), group.origin());
    std::string remarks;
    for (const Remark& remark : verdict.remarks) remarks += remark_text(remark, sources);
    for (const std::string& fact : verdict.facts) text += fmt::format("  {}\n", fact);
    const std::string tables = counts_tables(*group.first);
    text += verdict.facts.empty() ? tables + remarks : remarks + tables;
    for (const std::string& note : verdict.notes) text += fmt::format("  {}\n", note);
  }
  if (summary.launches_left_out != 0) {
    text += fmt::format("\n{}\n", left_out_text(summary.launches_left_out));
  }
  return text;
}

}  // namespace

std::string aligned_rows(const std::vector<std::vector<std::string>>& rows) {
  std::vector<std::string> lines(rows.size());
  for (std::size_t column = 0; !rows.empty() && column < rows.front().size(); ++column) {
    std::size_t width = 0;
    for (const auto& row : rows) width = std::max(width, row[column].size());
    for (std::size_t i = 0; i < rows.size(); ++i) {
      lines[i] += column == 0 ? fmt::format("{:<{}}", rows[i][column], width)
                              : fmt::format("  {:>{}}", rows[i][column], width);
    }
  }
  std::string text;
  for (const std::string& line : lines) text += fmt::format("  {}\n", trim(line));
  return text;
}

// One table would be too wide for a terminal.
std::string counts_tables(const KernelLaunch& launch) {
  std::vector<ColumnGroup> traffic, work;
  for (const ColumnGroup& group : columns_for(launch.counters))
    (group.is_work() ? work : traffic).push_back(group);
  return (traffic.empty() ? fmt::format("  {}\n", no_traffic_text)
                          : counts_table(launch, traffic)) +
         (work.empty() ? "" : counts_table(launch, work));
}

std::string launches_table(std::vector<KernelLaunch> launches) {
  for (KernelLaunch& launch : launches) launch.needs.reset();
  return groups_text(summarise(launches, {}), {});
}

std::string profile_table(const Report& report, const LaunchSummary& summary,
                          const Target& target) {
  std::string text =
      fmt::format("{}\n{}\n", groups_text(summary, target), copies_text(report.timeline));
  if (const auto rows = comparison_rows(summary); !rows.empty())
    text += fmt::format("\n{}\n{}", styled("Side by side", Style::bold), aligned_rows(rows));
  return summary.groups.empty() ? text : fmt::format("{}\n{}\n", text, estimates_text(target));
}

}  // namespace lab
