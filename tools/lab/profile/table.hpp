// A profile as text for the terminal.
#pragma once

#include <string>

#include "build/report.hpp"

namespace lab {

std::string launches_table(const std::vector<KernelLaunch>& launches);

// The launches, and then the copies.
std::string profile_table(const Report& report);

}  // namespace lab
