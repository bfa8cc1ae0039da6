#include "classroom/grading/exercise_grader.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "check/objects.hpp"
#include "classroom/points.hpp"
#include "course/source_text.hpp"
#include "course/tokens.hpp"
#include "support/files.hpp"
#include "support/text.hpp"
#include "support/unicode.hpp"

namespace lab {
namespace {

// Without comments and spacing, even the spaces that an editor puts into "<<<".
std::string code_of(const SubmittedFile& answer) {
  std::string code;
  for (const Token& token : tokens_of(answer.source)) code += token.text;
  for (const auto& companion : answer.companions) {
    for (const Token& token : tokens_of(companion.second)) code += token.text;
  }
  return code;
}

std::string with_length(const std::string& text) { return fmt::format("{}:{}", text.size(), text); }

bool met_the_clock(const Verdict& verdict) {
  return std::any_of(verdict.cases.begin(), verdict.cases.end(),
                     [](const CaseResult& tried) { return tried.ran_out_of_wall_time; });
}

// Throws if the verdict may be the machine's doing.
Verdict trusted(Verdict verdict) {
  if (verdict.status == VerdictStatus::checker_failure) throw Error(verdict.details);
  if (met_the_clock(verdict)) {
    throw Error(
        "The clock stopped the check. Either the answer never ends or the machine was too busy, so "
        "the instructor must decide.");
  }
  const bool sandbox_failed =
      starts_with(verdict.details, "bwrap: ") || starts_with(verdict.output, "bwrap: ");
  if (sandbox_failed && verdict.status != VerdictStatus::passed) throw Error(describe(verdict));
  return verdict;
}

Result unchanged_starter() {
  return {AnswerOutcome::wrong_answer,
          {},
          "unchanged starter",
          "This is the starter, with nothing changed but comments or spacing.\n",
          /*is_settled=*/true};
}

std::string leak_remark(const AssignedExercise& rules, const std::vector<CaseOutcome>& cases) {
  const auto leaks = [](const CaseOutcome& tried) { return tried.only_leaks; };
  if (!rules.leak_deduction_percent || std::none_of(cases.begin(), cases.end(), leaks)) return "";
  return fmt::format(
      "\nCases that only leak still count, and the leak costs at most {}% of the points.\n",
      format_points(*rules.leak_deduction_percent));
}

}  // namespace

ExerciseGrader::ExerciseGrader(Exercise exercise, const Assignment& assignment, std::size_t index,
                               Sandbox sandbox)
    : exercise_(std::move(exercise)),
      rules_(assignment.exercises.at(index)),
      seed_(assignment.seed),
      requires_progress_(assignment.require_progress),
      reveals_hidden_cases_(assignment.show_hidden != never_shown),
      sandbox_(std::move(sandbox)),
      starter_{"", read_text(exercise_.starter()), 0,
               companions_of(exercise_, {exercise_.starter(), ""})},
      fingerprint_(fmt::format("{} {} {} {} {} {} {} {}\n", exercise_.name, seed_,
                               static_cast<bool>(sandbox_), checker_version(), requires_progress_,
                               reveals_hidden_cases_, rules_.leak_deduction_percent.value_or(-1),
                               join(rules_.hidden, "\n"))) {
  for (const auto& file : exercise_.public_files()) {
    fingerprint_ += path_from(exercise_.folder, file) + with_length(read_file(file));
  }
  // A case that meets a limit ends the check, and a hidden one must not stop those in view.
  std::stable_partition(exercise_.cases.begin(), exercise_.cases.end(),
                        [&](const std::string& name) { return !rules_.hides(name); });
}

std::string ExerciseGrader::inputs_of(const SubmittedFile& answer) const {
  std::string inputs = fingerprint_ + with_length(answer.source);
  for (const auto& [path, text] : answer.companions) inputs += path + with_length(text);
  return inputs;
}

Result ExerciseGrader::grade(const SubmittedFile& answer) {
  if (inputs_of(answer) == inputs_of(starter_)) return unchanged_starter();
  try {
    return problem() ? grader_failure(*problem()) : result_for(answer);
  } catch (const std::exception& error) {
    return grader_failure(error.what());
  }
}

const std::optional<std::string>& ExerciseGrader::problem() {
  std::call_once(tried_, [this] { problem_ = try_starter(); });
  return problem_;
}

Verdict ExerciseGrader::check(const Exercise& exercise, const SubmittedFile& answer) const {
  const TempFolder folder;
  return Checker(sandbox_).check(
      exercise, write_answer(folder.path(), exercise, answer.source, answer.companions), seed_);
}

// A broken compiler or sandbox looks like a class of wrong answers. The starter tells them apart:
// it compiles, and fares the same inside the sandbox as outside.
std::optional<std::string> ExerciseGrader::try_starter() {
  starter_verdict_ = Checker().check(exercise_, {exercise_.starter(), "starter.cu"}, seed_);
  const Verdict& outside = starter_verdict_;
  if (outside.status == VerdictStatus::checker_failure) return outside.details;
  if (outside.status == VerdictStatus::compile_error) {
    return "The starter does not compile:\n" + outside.details;
  }
  if (!sandbox_) return std::nullopt;
  const Verdict inside = check(exercise_, starter_);
  if (inside.status == outside.status && inside.mistake == outside.mistake) return std::nullopt;
  return "The starter fares differently in the sandbox:\n" + describe(inside);
}

Result ExerciseGrader::result_for(const SubmittedFile& answer) const {
  const Verdict verdict = trusted(check(exercise_, answer));
  // A starter with one planted mistake passes most cases, and handing it back is no work. This
  // comes after the check, because a line end can be all that a macro lacked.
  if (verdict.status != VerdictStatus::passed && code_of(answer) == code_of(starter_)) {
    return unchanged_starter();
  }
  Result result = result_of(verdict);
  if (result.cases.empty()) return result;

  Result open = rules_.hidden.empty() ? result : result_of(verdict_on_open_cases(verdict, answer));
  if (!makes_progress(verdict)) {
    open.feedback += "\nThis passes no case that the starter fails, so it earns nothing.\n";
    return {result.outcome, {}, result.mistake, open.feedback, /*is_settled=*/true};
  }
  result.feedback += leak_remark(rules_, result.cases);
  if (rules_.hidden.empty()) return result;

  result.open_cases = open.cases;
  result.open_feedback = open.feedback + leak_remark(rules_, open.cases);
  if (!reveals_hidden_cases_) {
    const auto passed = std::count_if(result.cases.begin(), result.cases.end(), [&](const auto& c) {
      return c.passed && rules_.hides(c.name);
    });
    result.feedback = fmt::format("{}\nIt passes {} of {}.\n", result.open_feedback, passed,
                                  count_of(rules_.hidden.size(), "hidden case"));
  }
  return result;
}

// What the handout's check says. Where a hidden case failed, the verdict may speak of it.
Verdict ExerciseGrader::verdict_on_open_cases(Verdict verdict, const SubmittedFile& answer) const {
  Exercise open = exercise_;
  open.cases.resize(open.cases.size() - rules_.hidden.size());
  const auto hidden = verdict.cases.begin() + static_cast<std::ptrdiff_t>(open.cases.size());
  const auto has_passed = [](const CaseResult& tried) { return tried.passed; };
  if (!std::all_of(hidden, verdict.cases.end(), has_passed)) return trusted(check(open, answer));
  verdict.cases.erase(hidden, verdict.cases.end());
  return verdict;
}

bool ExerciseGrader::makes_progress(const Verdict& verdict) const {
  if (!requires_progress_ || verdict.status == VerdictStatus::passed) return true;
  const auto standing = [&](const CaseResult& tried) {
    return tried.passed ? 2 : static_cast<int>(tried.only_leaks && rules_.leak_deduction_percent);
  };
  bool earns_anything = false;
  for (std::size_t i = 0; i < verdict.cases.size(); ++i) {
    if (standing(verdict.cases[i]) > standing(starter_verdict_.cases.at(i))) return true;
    earns_anything = earns_anything || standing(verdict.cases[i]) > 0;
  }
  return !earns_anything;
}

}  // namespace lab
