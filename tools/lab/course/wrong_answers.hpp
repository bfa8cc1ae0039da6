// The plausible mistakes that an exercise's check must catch.
#pragma once

#include <string>
#include <vector>

#include "course/exercise.hpp"

namespace lab {

struct WrongAnswer {
  std::string name;
  std::string reason;
  std::string misconception;  // empty if the verdict need name none
  std::string source;         // the solution, edited
};

// Throws if an edit no longer fits the solution.
std::vector<WrongAnswer> load_wrong_answers(const Exercise& exercise);

}  // namespace lab
