// A profile as text for the terminal.
#pragma once

#include <string>

#include "build/report.hpp"

namespace lab {

std::string profile_table(const Report& report);

}  // namespace lab
