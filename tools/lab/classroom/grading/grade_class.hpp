#pragma once

#include <cstddef>
#include <vector>

#include "check/sandbox.hpp"
#include "classroom/grading/result.hpp"
#include "classroom/grading/result_store.hpp"

namespace lab {

struct GradingSetup {
  Assignment assignment;
  std::vector<Exercise> exercises;  // in the assignment's order
  Sandbox sandbox;
  std::size_t jobs = 1;
};

// Grades every answer that `store` has no result for, behind a progress bar.
ClassResults grade_class(const GradingSetup& setup, ClassSubmissions submissions,
                         const ResultStore& store);

}  // namespace lab
