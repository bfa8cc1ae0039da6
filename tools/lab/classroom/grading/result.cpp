#include "classroom/grading/result.hpp"

#include <algorithm>

#include "classroom/plain_text.hpp"
#include "classroom/points.hpp"
#include "support/text.hpp"

namespace lab {

std::string outcome_name(AnswerOutcome outcome) {
  switch (outcome) {
    case AnswerOutcome::passed:
      return "passed";
    case AnswerOutcome::wrong_answer:
      return "wrong_answer";
    case AnswerOutcome::compile_error:
      return "compile_error";
    case AnswerOutcome::missing:
      return "missing";
    case AnswerOutcome::grader_error:
      break;
  }
  return "grader_error";
}

Result result_of(const Verdict& verdict) {
  const std::string feedback = plain_text(describe(verdict));
  if (verdict.status == VerdictStatus::checker_failure) return grader_failure(verdict.details);
  if (verdict.status == VerdictStatus::compile_error) {
    return {AnswerOutcome::compile_error, {}, verdict.mistake, feedback};
  }
  const bool passed = verdict.status == VerdictStatus::passed;
  Result result{
      passed ? AnswerOutcome::passed : AnswerOutcome::wrong_answer, {}, verdict.mistake, feedback};
  for (const auto& tried : verdict.cases) result.cases.push_back({tried.name, tried.passed});
  result.is_settled =
      std::none_of(verdict.cases.begin(), verdict.cases.end(),
                   [](const CaseResult& tried) { return tried.ran_out_of_wall_time; });
  return result;
}

Result grader_failure(const std::string& reason) {
  return {
      AnswerOutcome::grader_error,
      {},
      "",
      "The grader failed, so this exercise has no score yet.\n" + plain_text(trim(reason)) + "\n"};
}

AnswerOutcome StudentResults::outcome() const {
  AnswerOutcome worst = AnswerOutcome::passed;
  for (const auto& result : results) worst = std::max(worst, result.outcome);
  return worst;
}

std::optional<double> exercise_score(const Assignment& assignment, std::size_t exercise,
                                     const Result& result) {
  const double points = assignment.exercises.at(exercise).points;
  if (result.outcome == AnswerOutcome::grader_error) return std::nullopt;
  if (result.outcome == AnswerOutcome::passed) return points;
  if (!assignment.partial_credit || result.cases.empty()) return 0;
  const auto passed = std::count_if(result.cases.begin(), result.cases.end(),
                                    [](const CaseOutcome& tried) { return tried.passed; });
  return round_points(points * static_cast<double>(passed) /
                      static_cast<double>(result.cases.size()));
}

std::optional<double> total_score(const Assignment& assignment, const StudentResults& student) {
  double total = 0;
  for (std::size_t exercise = 0; exercise < student.results.size(); ++exercise) {
    const auto score = exercise_score(assignment, exercise, student.results[exercise]);
    if (!score) return std::nullopt;
    total += *score;
  }
  return round_points(total);
}

}  // namespace lab
