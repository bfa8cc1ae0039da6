#pragma once

#include <string>

#include "build/backend.hpp"
#include "support/error.hpp"

namespace lab {

struct TestOptions {
  std::string label;  // or a stage; empty for all tests
  BackendChoice backend;
};

Status test(const TestOptions& options);

}  // namespace lab
