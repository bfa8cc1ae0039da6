#include "classroom/grading/result.hpp"

#include <algorithm>

#include "classroom/points.hpp"
#include "support/text.hpp"
#include "support/unicode.hpp"

namespace lab {
namespace {

double points_of_passed(const AssignedExercise& exercise, bool partial_credit,
                        const std::vector<CaseOutcome>& cases) {
  if (all_passed(cases)) return exercise.points;
  double passed = 0;
  for (const CaseOutcome& tried : cases) passed += tried.passed ? exercise.weight(tried.name) : 0;
  return partial_credit && passed > 0 ? exercise.points * passed / weight_of(exercise, cases) : 0;
}

}  // namespace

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
  for (const auto& tried : verdict.cases) {
    result.cases.push_back({tried.name, tried.passed, tried.only_leaks});
  }
  result.is_settled = true;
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

bool all_passed(const std::vector<CaseOutcome>& cases) {
  return std::all_of(cases.begin(), cases.end(),
                     [](const CaseOutcome& tried) { return tried.passed; });
}

double weight_of(const AssignedExercise& exercise, const std::vector<CaseOutcome>& cases) {
  double weight = 0;
  for (const CaseOutcome& tried : cases) weight += exercise.weight(tried.name);
  return weight;
}

double score_for_cases(const AssignedExercise& exercise, bool partial_credit,
                       const std::vector<CaseOutcome>& cases) {
  const double strict = points_of_passed(exercise, partial_credit, cases);
  if (!exercise.leak_deduction_percent) return round_points(strict);
  std::vector<CaseOutcome> forgiven = cases;
  for (CaseOutcome& tried : forgiven) tried.passed = tried.passed || tried.only_leaks;
  const double lenient = points_of_passed(exercise, partial_credit, forgiven) -
                         exercise.points * *exercise.leak_deduction_percent / 100;
  // The deduction stands in for the failed cases, so it never costs more than they would.
  return round_points(std::max(strict, lenient));
}

std::optional<double> exercise_score(const Assignment& assignment, std::size_t exercise,
                                     const Result& result) {
  const AssignedExercise& rules = assignment.exercises.at(exercise);
  if (result.outcome == AnswerOutcome::grader_error) return std::nullopt;
  if (result.outcome == AnswerOutcome::passed) return rules.points;
  return result.cases.empty() ? 0 : score_for_cases(rules, assignment.partial_credit, result.cases);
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
