#pragma once

#include <string>
#include <vector>

#include "build/backend.hpp"
#include "support/files.hpp"

namespace lab {

struct RunOptions {
  std::vector<std::string> programs;  // none: every stage
  std::vector<std::string> arguments;
  std::vector<std::string> flags;
  BackendChoice backend;
  std::string device;          // the card that the simulator stands in for; empty for its own
  double timeout_seconds = 0;  // 0: no limit
  unsigned schedule = 0;       // another order of blocks and warps; 0 is the usual one
  bool checks = true;
  bool fast = false;  // only a sample of each launch's blocks is checked
  bool mine = false;  // the student's passing answers replace the stage's files
  bool sanitize = false;
  bool debug = false;
  fs::path profile;  // if given, the simulator counts memory traffic and writes its report there
};

}  // namespace lab
