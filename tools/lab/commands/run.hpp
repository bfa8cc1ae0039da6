#pragma once

#include <string>
#include <vector>

#include "build/backend.hpp"
#include "support/error.hpp"

namespace lab {

struct RunOptions {
  std::vector<std::string> programs;  // none: every stage
  std::vector<std::string> arguments;
  std::vector<std::string> flags;
  BackendChoice backend;
  double timeout_seconds = 0;  // 0: no limit
  bool checks = true;
  bool sanitize = false;
  bool debug = false;
};

Status run(const RunOptions& options);

}  // namespace lab
