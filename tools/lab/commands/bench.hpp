#pragma once

#include <string>
#include <vector>

#include "support/error.hpp"

namespace lab {

struct BenchOptions {
  std::string json;
  std::string svg;
  std::vector<std::string> arguments;
};

Status bench(const BenchOptions& options);

}  // namespace lab
