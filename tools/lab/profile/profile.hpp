// Runs a program on the simulator with its counters on, and shows what they counted.
#pragma once

#include <string>

#include "commands/run.hpp"
#include "support/files.hpp"

namespace lab {

struct ProfileOptions {
  RunOptions run;
  std::string json;  // files to write, unless empty
  std::string html;
};

Status profile(const ProfileOptions& options);

}  // namespace lab
