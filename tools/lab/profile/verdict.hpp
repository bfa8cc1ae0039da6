// What the table and the page both say of a launch, and of the launches side by side.
#pragma once

#include <string>
#include <vector>

#include "profile/advice.hpp"
#include "profile/summary.hpp"

namespace lab {

struct Remark {
  std::string heading;
  Diagnosis diagnosis;
};

struct LaunchVerdict {
  std::vector<std::string> facts;  // sentences, of which the estimate is the first
  std::vector<Remark> remarks;     // what matters most comes first
  std::vector<std::string> notes;
};

// A launch whose work was not counted gets only its most wasteful line.
LaunchVerdict verdict_on(const LaunchGroup& group, const Target& target);

// Says whose times these are, and that they are no measurements.
std::string estimates_text(const Target& target);

// A row of headings and then one for each group. Empty if there is nothing to compare.
std::vector<std::vector<std::string>> comparison_rows(const LaunchSummary& summary);

}  // namespace lab
