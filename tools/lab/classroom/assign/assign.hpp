#pragma once

#include <string>
#include <vector>

#include "support/error.hpp"

namespace lab {

struct AssignOptions {
  std::vector<std::string> names;  // exercises, their folders, or stages; none to update `out`
  std::string out;
  std::string title;  // empty: the name of `out`
};

// `./lab assign`
Status assign(const AssignOptions& options);

}  // namespace lab
