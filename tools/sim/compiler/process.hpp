// Runs the compiler.
#pragma once

#include <string>
#include <string_view>

#include "command_line.hpp"

namespace cudasim::compiler {

struct Outcome {
  bool succeeded;
  std::string output;
  std::string messages;  // standard error
};

// Throws std::system_error if the command cannot be started.
Outcome run(const Arguments& command, std::string_view input = {});

}  // namespace cudasim::compiler
