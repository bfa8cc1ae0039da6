// What a check says of one answer.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

namespace lab {

enum class VerdictStatus : std::uint8_t { passed, wrong, compile_error, checker_failure };

struct CaseResult {
  std::string name;
  bool passed = false;
  // The rest describes a failure.
  std::string trial;                 // the inputs, such as "n = 257"
  std::size_t size = 0;              // elements in that trial's longest array
  std::vector<std::string> reasons;  // such as "out_of_bounds"; the first cause first
  std::string details;
};

struct Verdict {
  VerdictStatus status = VerdictStatus::checker_failure;
  std::uint64_t seed = 0;
  std::vector<CaseResult> cases;  // all the exercise's cases, whatever the status
  // For counting over a class: the misconception's name, else the first reason. Empty on a pass.
  std::string mistake;
  std::string misconception;  // its explanation, where the mistake is a known one
  // The smallest failing case in full, the compiler's messages, or why the checker failed.
  std::string details;
  std::string output;  // the start of what the answer printed

  std::size_t passed_cases() const;
  // Null unless a case ran and failed.
  const CaseResult* smallest_failure() const;
};

// All that a student is told, as plain text.
std::string describe(const Verdict& verdict);

}  // namespace lab
