#pragma once

#include <string>
#include <vector>

#include "build/stages.hpp"
#include "commands/run_options.hpp"
#include "support/error.hpp"

namespace lab {

// The stage, or the program made of these files.
Program program_named(const std::vector<std::string>& names);

Status run(const RunOptions& options);

}  // namespace lab
