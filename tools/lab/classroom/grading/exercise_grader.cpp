#include "classroom/grading/exercise_grader.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>

#include "check/objects.hpp"
#include "support/files.hpp"
#include "support/text.hpp"

namespace lab {
namespace {

// What is left of a file whatever an editor does to line ends, indentation and the byte order mark.
std::string visible_ascii(std::string source) {
  const auto invisible = [](unsigned char c) { return std::isgraph(c) == 0; };
  source.erase(std::remove_if(source.begin(), source.end(), invisible), source.end());
  return source;
}

}  // namespace

ExerciseGrader::ExerciseGrader(Exercise exercise, std::uint64_t seed, Sandbox sandbox)
    : exercise_(std::move(exercise)),
      seed_(seed),
      sandbox_(std::move(sandbox)),
      starter_(read_file(exercise_.starter())),
      fingerprint_(fmt::format("{} {} {} {}\n", exercise_.name, seed, static_cast<bool>(sandbox_),
                               checker_version())) {
  for (const auto& file : exercise_.public_files()) fingerprint_ += read_file(file);
}

Result ExerciseGrader::grade(const std::string& source) {
  // A starter with one planted mistake passes most cases, and handing it back is no work.
  if (visible_ascii(source) == visible_ascii(starter_)) {
    return {
        AnswerOutcome::wrong_answer, {}, "unchanged starter", "This is the starter, unchanged.\n"};
  }
  try {
    if (problem()) return grader_failure(*problem());
    const Verdict verdict = check(Checker(sandbox_), source);
    const bool sandbox_failed =
        verdict.status != VerdictStatus::passed &&
        (starts_with(verdict.details, "bwrap: ") || starts_with(verdict.output, "bwrap: "));
    return sandbox_failed ? grader_failure(describe(verdict)) : result_of(verdict);
  } catch (const std::exception& error) {
    return grader_failure(error.what());
  }
}

const std::optional<std::string>& ExerciseGrader::problem() {
  std::call_once(tried_, [this] { problem_ = try_starter(); });
  return problem_;
}

Verdict ExerciseGrader::check(const Checker& checker, const std::string& source) const {
  const TempFolder folder;
  const std::string name = exercise_.name + ".cu";
  write_file(folder.path() / name, source);
  return checker.check(exercise_, {folder.path() / name, name}, seed_);
}

// A broken compiler or sandbox looks like a class of wrong answers. The starter tells them apart:
// it compiles, and fares the same inside the sandbox as outside.
std::optional<std::string> ExerciseGrader::try_starter() const {
  const Verdict outside = check(Checker(), starter_);
  if (outside.status == VerdictStatus::checker_failure) return outside.details;
  if (outside.status == VerdictStatus::compile_error) {
    return "The starter does not compile:\n" + outside.details;
  }
  if (!sandbox_) return std::nullopt;
  const Verdict inside = check(Checker(sandbox_), starter_);
  if (inside.status == outside.status && inside.mistake == outside.mistake) return std::nullopt;
  return "The starter fares differently in the sandbox:\n" + describe(inside);
}

}  // namespace lab
