// What the table and the page both show of a run.
#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "profile/appraisal.hpp"

namespace lab {

// Launches from one place that have the same shape and the same counts.
struct LaunchGroup {
  const KernelLaunch* first = nullptr;
  std::size_t count = 0;
  std::optional<Appraisal> appraisal;

  // "launched at main.cu:12", and how often.
  [[nodiscard]] std::string origin() const;
};

struct LaunchSummary {
  std::vector<LaunchGroup> groups;  // in order; past 40, only the first of each kernel
  std::size_t launches_left_out = 0;
};

LaunchSummary summarise(const std::vector<KernelLaunch>& launches, const Target& target);

// Says that launches were left out.
std::string left_out_text(std::size_t launches);

inline constexpr const char* no_traffic_text = "It touches neither global nor shared memory.";
inline constexpr const char* approximate_text =
    "Approximate: the threads made too many irregular accesses to be regrouped into warps exactly.";

// Neighbouring columns that belong together. A count of nothing is an empty cell.
struct ColumnGroup {
  std::string heading;
  std::vector<const cudasim::CountField*> fields;

  [[nodiscard]] bool is_work() const { return fields.front()->is_work; }
};

// The groups in which a launch has something to show.
std::vector<ColumnGroup> columns_for(const Counters& totals);
std::vector<std::string> cells_of(const std::vector<ColumnGroup>& groups, const Counters& counters);

// By direction, such as "host_to_device". Both ways between host and device are always there.
std::map<std::string, std::uint64_t> bytes_copied(const std::vector<TimelineEntry>& timeline);
std::string copies_text(const std::vector<TimelineEntry>& timeline);

// Reads each source file once.
class Sources {
 public:
  // Empty if the file cannot be read, as when a #line directive made its name up.
  const std::vector<std::string>& lines_of(const std::string& file);
  std::string line(const std::string& file, int number);

 private:
  std::map<std::string, std::vector<std::string>> files_;
};

}  // namespace lab
