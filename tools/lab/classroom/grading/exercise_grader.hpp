// Grades answers to one exercise with the checker that students use.
#pragma once

#include <cstdint>
#include <mutex>
#include <optional>
#include <string>

#include "check/checker.hpp"
#include "classroom/grading/result.hpp"

namespace lab {

// Several threads may share one.
class ExerciseGrader {
 public:
  // `sandbox` is empty to run answers unconfined.
  ExerciseGrader(Exercise exercise, std::uint64_t seed, Sandbox sandbox);

  // Everything besides the answer that a result depends on.
  [[nodiscard]] const std::string& fingerprint() const { return fingerprint_; }

  // Whatever goes wrong that is not the answer's fault is a result of `grader_error`.
  Result grade(const std::string& source);

  // Why no answer can be graded here, if none can. The first call also builds the check.
  const std::optional<std::string>& problem();

 private:
  [[nodiscard]] Verdict check(const Checker& checker, const std::string& source) const;
  [[nodiscard]] std::optional<std::string> try_starter() const;

  Exercise exercise_;
  std::uint64_t seed_;
  Sandbox sandbox_;
  std::string starter_;
  std::string fingerprint_;
  std::once_flag tried_;
  std::optional<std::string> problem_;
};

}  // namespace lab
