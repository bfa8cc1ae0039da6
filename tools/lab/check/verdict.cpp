#include "check/verdict.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "support/text.hpp"

namespace lab {
namespace {

std::string list_cases(const std::vector<CaseResult>& cases) {
  std::vector<std::string> lines;
  for (const CaseResult& result : cases) {
    const std::string why = result.reasons.empty() ? result.details : join(result.reasons, ", ");
    lines.push_back(result.passed ? "  ok      " + result.name
                                  : fmt::format("  failed  {} ({})", result.name, why));
  }
  return join(lines, "\n");
}

}  // namespace

bool CaseResult::has_reason(const std::string& reason) const {
  return std::find(reasons.begin(), reasons.end(), reason) != reasons.end();
}

std::size_t Verdict::passed_cases() const {
  return std::count_if(cases.begin(), cases.end(),
                       [](const CaseResult& result) { return result.passed; });
}

const CaseResult* Verdict::smallest_failure() const {
  const CaseResult* smallest = nullptr;
  for (const CaseResult& result : cases) {
    if (result.reasons.empty()) continue;
    if (smallest == nullptr || result.size < smallest->size) smallest = &result;
  }
  return smallest;
}

std::string describe(const Verdict& verdict) {
  if (verdict.status == VerdictStatus::compile_error) return verdict.details + "\n";
  if (verdict.status == VerdictStatus::checker_failure) {
    return fmt::format("The checker failed, which says nothing of the answer: {}\n",
                       verdict.details);
  }
  std::vector<std::string> parts = {list_cases(verdict.cases)};
  if (!verdict.output.empty()) {
    parts.push_back("Your code printed:\n  | " + join(split_lines(verdict.output), "\n  | "));
  }
  if (!verdict.details.empty()) parts.push_back(verdict.details);
  if (!verdict.misconception.empty()) parts.push_back("Likely cause: " + verdict.misconception);
  return join(parts, "\n\n") + "\n";
}

}  // namespace lab
