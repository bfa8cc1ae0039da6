#include "profile/summary.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>
#include <string_view>

#include "profile/wording.hpp"
#include "support/files.hpp"
#include "support/text.hpp"

namespace lab {
namespace {

using Cells = std::vector<std::string>;

constexpr std::size_t most_groups = 40;

std::string number(std::uint64_t count) { return count == 0 ? "" : std::to_string(count); }

// A few counts mean more beside another.
std::string cell_of(const cudasim::CountField& field, const Counters& counts) {
  const auto is = [&](std::uint64_t Counters::*member) { return field.member == member; };
  const std::uint64_t count = counts.*field.member;
  if (is(&Counters::load_bytes_used) && count != 0) return share_text(count, counts.load_sectors);
  if (is(&Counters::store_bytes_used) && count != 0) return share_text(count, counts.store_sectors);
  if (is(&Counters::lane_instructions))
    return counts.instructions != 0 ? amount_text(active_lanes(counts)) : "";
  const bool shows_zero =
      (is(&Counters::shared_load_conflicts) && counts.shared_load_requests != 0) ||
      (is(&Counters::shared_store_conflicts) && counts.shared_store_requests != 0);
  return shows_zero ? std::to_string(count) : number(count);
}

std::vector<ColumnGroup> all_columns() {
  std::vector<ColumnGroup> groups;
  for (const cudasim::CountField& field : cudasim::count_fields) {
    if (field.heading == nullptr) continue;
    if (groups.empty() || *field.heading == '\0' || groups.back().heading != field.heading ||
        std::string_view(groups.back().fields.back()->column) == field.column)
      groups.push_back({field.heading, {}});
    groups.back().fields.push_back(&field);
  }
  return groups;
}

// Equal for launches that would be shown alike.
std::string signature(const KernelLaunch& launch) {
  static const std::vector<ColumnGroup> columns = all_columns();
  return fmt::format("{} {} {}:{} {}", launch_text(launch),
                     launch.needs ? launch.needs->symbol : "", launch.file, launch.line,
                     join(cells_of(columns, launch.counters), ","));
}

}  // namespace

std::string LaunchGroup::origin() const {
  const std::string place = place_text(first->file, first->line);
  if (count == 1) return "launched at " + place;
  return fmt::format("launched {} times at {}, each with these counts", count, place);
}

LaunchSummary summarise(const std::vector<KernelLaunch>& launches, const Target& target) {
  LaunchSummary summary;
  std::map<std::string, std::size_t> group_of;
  std::set<std::string> names;
  for (const KernelLaunch& launch : launches) {
    const std::string key = signature(launch);
    const bool is_new_kernel = names.insert(launch.name).second;
    if (const auto known = group_of.find(key); known != group_of.end()) {
      ++summary.groups[known->second].count;
    } else if (is_new_kernel || summary.groups.size() < most_groups) {
      group_of[key] = summary.groups.size();
      summary.groups.push_back({&launch, 1, appraise(launch, target)});
    } else {
      ++summary.launches_left_out;
    }
  }
  return summary;
}

std::string left_out_text(std::size_t launches) {
  return fmt::format("Not shown: {} more. --json writes every launch.", launches);
}

std::vector<ColumnGroup> columns_for(const Counters& totals) {
  std::vector<ColumnGroup> groups;
  for (const ColumnGroup& group : all_columns()) {
    if (totals.*group.fields.front()->member != 0) groups.push_back(group);
  }
  return groups;
}

Cells cells_of(const std::vector<ColumnGroup>& groups, const Counters& counters) {
  Cells cells;
  for (const ColumnGroup& group : groups) {
    for (const cudasim::CountField* field : group.fields)
      cells.push_back(cell_of(*field, counters));
  }
  return cells;
}

std::map<std::string, std::uint64_t> bytes_copied(const std::vector<TimelineEntry>& timeline) {
  std::map<std::string, std::uint64_t> bytes = {{"host_to_device", 0}, {"device_to_host", 0}};
  for (const TimelineEntry& entry : timeline) {
    if (entry.kind == "copy") bytes[entry.direction] += entry.bytes;
  }
  return bytes;
}

std::string copies_text(const std::vector<TimelineEntry>& timeline) {
  Cells parts;
  for (const auto& [direction, bytes] : bytes_copied(timeline)) {
    const std::string words = replace_all(direction, "_", " ");
    parts.push_back(fmt::format("{} {}", count_of(bytes, "byte"), words));
  }
  std::reverse(parts.begin(), parts.end());  // uploads first
  return fmt::format("Copied {}.", join(parts, ", "));
}

const std::vector<std::string>& Sources::lines_of(const std::string& file) {
  const auto [entry, is_new] = files_.try_emplace(file);
  std::error_code ignored;
  if (is_new && fs::is_regular_file(file, ignored)) entry->second = split_lines(read_file(file));
  return entry->second;
}

std::string Sources::line(const std::string& file, int number) {
  const std::vector<std::string>& lines = lines_of(file);
  const auto index = static_cast<std::size_t>(number - 1);
  return index < lines.size() ? lines[index] : "";
}

}  // namespace lab
