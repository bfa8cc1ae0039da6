// Proves that an exercise is sound.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "check/checker.hpp"

namespace lab {

struct Claim {
  std::string text;  // such as "the solution passes"
  bool holds = false;
  std::string evidence;  // the verdict that decided it
};

// The starter compiles and fails, the solution passes, and each wrong answer fails for its reason.
std::vector<Claim> prove(const Checker& checker, const Exercise& exercise, std::uint64_t seed);

}  // namespace lab
