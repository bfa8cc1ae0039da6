#pragma once

#include <string>
#include <vector>

#include "support/error.hpp"

namespace lab {

struct CommandSyntax {
  std::string name;
  std::vector<std::string> options;
  std::string operands;  // the names that --help gives them, which say what they stand for
};

Status print_completion_script();

// Prints, one to a line, what may follow `words`. The last of them is the one being typed.
Status print_completions(const std::vector<CommandSyntax>& commands,
                         const std::vector<std::string>& words);

}  // namespace lab
