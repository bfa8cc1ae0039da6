#include "classroom/gradescope.hpp"

#include <chrono>

#include "build/locations.hpp"
#include "classroom/grading/exercise_grader.hpp"
#include "classroom/reports/gradescope_results.hpp"
#include "classroom/sandbox/bubblewrap.hpp"
#include "support/process.hpp"
#include "support/terminal.hpp"

namespace lab {
namespace {

// Gradescope gives no points at all after ten minutes, so no check starts later than this.
constexpr std::chrono::minutes last_start{7};

// A container usually forbids namespaces. It holds no solution and nobody else's work.
Sandbox sandbox_if_possible() {
  Sandbox sandbox = bubblewrap_sandbox(tools_prefix() / "bin/cuda-lab");
  const auto problem = sandbox_problem(sandbox);
  if (!problem) return sandbox;
  print_note("Only the container confines the submission: " + *problem);
  return {};
}

Result out_of_time() {
  return {AnswerOutcome::wrong_answer,
          {},
          "",
          "Not checked: the answers before it used up the time.\n"};
}

}  // namespace

Status run_autograder(const GradescopeOptions& options) {
  const auto start = std::chrono::steady_clock::now();
  const auto elapsed = [&] { return Seconds(std::chrono::steady_clock::now() - start); };
  const Assignment assignment =
      read_assignment(fs::path(options.assignment) / assignment_file_name);
  const std::vector<Exercise> exercises = load_checks(options.assignment, assignment);
  if (options.submission.empty()) {
    for (const Exercise& exercise : exercises) {
      ExerciseGrader grader(exercise, assignment.seed, {});
      if (const auto& problem = grader.problem()) throw Error(exercise.name + ": " + *problem);
    }
    return Status::ok;
  }

  const Sandbox sandbox = sandbox_if_possible();
  StudentResults student{read_submission(options.submission, assignment.names()),
                         std::vector<Result>(exercises.size())};
  for (std::size_t index = 0; index < exercises.size(); ++index) {
    const auto answer = student.submission.answers.find(assignment.exercises[index].name);
    if (answer == student.submission.answers.end()) continue;
    ExerciseGrader grader(exercises[index], assignment.seed, sandbox);
    student.results[index] =
        elapsed() < last_start ? grader.grade(answer->second.source) : out_of_time();
  }
  write_file(options.results_file, gradescope_results(assignment, student, elapsed().count()));
  return student.outcome() == AnswerOutcome::grader_error ? Status::unusable : Status::ok;
}

}  // namespace lab
