#pragma once

#include <string>

#include "support/error.hpp"

namespace lab {

struct GradescopeOptions {
  std::string assignment;
  std::string submission;  // empty: only build and try the checks
  std::string results_file;
};

// What the autograder's two scripts call.
Status run_autograder(const GradescopeOptions& options);

}  // namespace lab
