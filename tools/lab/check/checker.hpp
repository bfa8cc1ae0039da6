// Checks one file against one exercise, on the simulator.
#pragma once

#include <cstdint>

#include "check/answer.hpp"
#include "check/sandbox.hpp"
#include "check/verdict.hpp"
#include "course/exercise.hpp"

namespace lab {

// Its methods print nothing, and may be called from several threads and processes at once.
class Checker {
 public:
  explicit Checker(Sandbox sandbox = {});

  // Compiles and caches what all answers to the exercise share, or throws. `check` does so too.
  void prepare(const Exercise& exercise) const;

  // Whatever goes wrong that is not the answer's fault is a verdict of `checker_failure`.
  Verdict check(const Exercise& exercise, const Answer& answer, std::uint64_t seed) const;

 private:
  Sandbox sandbox_;
};

}  // namespace lab
