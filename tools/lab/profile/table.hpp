// A profile as text for the terminal.
#pragma once

#include <string>
#include <vector>

#include "profile/summary.hpp"

namespace lab {

// Columns of words, of which the first is set to the left and the others to the right.
std::string aligned_rows(const std::vector<std::vector<std::string>>& rows);

// The counts of one launch, by line and in all.
std::string counts_tables(const KernelLaunch& launch);

// Counts alone, with no estimates.
std::string launches_table(std::vector<KernelLaunch> launches);

// The launches, the copies, and then the launches side by side.
std::string profile_table(const Report& report, const LaunchSummary& summary, const Target& target);

}  // namespace lab
