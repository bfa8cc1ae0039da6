#include "classroom/grade.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <set>

#include "build/locations.hpp"
#include "classroom/gradebook/gradebook.hpp"
#include "classroom/grading/grade_class.hpp"
#include "classroom/plain_text.hpp"
#include "classroom/reports/feedback.hpp"
#include "classroom/reports/grades_csv.hpp"
#include "classroom/reports/summary.hpp"
#include "classroom/sandbox/bubblewrap.hpp"
#include "support/terminal.hpp"
#include "support/text.hpp"

namespace lab {
namespace {

constexpr const char* grades_name = "grades.csv";
constexpr const char* gradebook_name = "gradebook.csv";
constexpr const char* summary_name = "summary.html";

void require_separate_output(const GradeOptions& options) {
  const fs::path out = fs::weakly_canonical(fs::absolute(options.out));
  const fs::path within =
      out.lexically_relative(fs::weakly_canonical(fs::absolute(options.submissions)));
  if (*within.begin() != "..") {
    throw Error("--out must not lie within the submissions, where it would count as one");
  }
  for (const char* name : {grades_name, gradebook_name}) {
    std::error_code absent;
    if (!fs::equivalent(options.gradebook, out / name, absent)) continue;
    throw Error(fmt::format("{} would be overwritten; move it out of --out", options.gradebook));
  }
}

Sandbox choose_sandbox(const GradeOptions& options) {
  if (options.no_sandbox) {
    print_note("No sandbox: submissions can read, change and send whatever you can.");
    return {};
  }
  Sandbox sandbox = bubblewrap_sandbox(tools_prefix() / "bin/cuda-lab");
  if (const auto problem = sandbox_problem(sandbox)) {
    throw Error(fmt::format(
        "there is no sandbox for the submissions: {}\nSee docs/instructors.md. On a machine with "
        "nothing to lose, --no-sandbox grades without one.",
        *problem));
  }
  return sandbox;
}

ClassSubmissions require_submissions(const fs::path& download, const Assignment& assignment) {
  ClassSubmissions found = find_submissions(download, assignment.names());
  if (!found.wrapper.empty())
    print_note(plain_text(fmt::format("Taking {}/ for the whole class.", found.wrapper)));
  if (!found.submissions.empty()) return found;
  std::string message = fmt::format(
      "{} holds no folder per student and no Canvas or Moodle download", download.string());
  for (const auto& stray : found.strays)
    message += fmt::format("\n  {}: {}", stray.file, stray.reason);
  throw Error(plain_text(message));
}

void write_reports(const ClassResults& graded, const fs::path& out) {
  const auto names = feedback_file_names(graded.students);
  for (std::size_t index = 0; index < names.size(); ++index) {
    write_file(out / "feedback" / names[index],
               student_feedback(graded.assignment, graded.students[index]));
  }
  write_file(out / summary_name, summary_html(graded));
  write_file(out / grades_name, grades_csv(graded));
}

void write_gradebook(const Gradebook& gradebook, const ClassResults& graded, const fs::path& out) {
  std::vector<Mark> marks;
  marks.reserve(graded.students.size());
  for (const auto& student : graded.students) {
    marks.push_back({student.submission.student, total_score(graded.assignment, student)});
  }
  const FilledGradebook filled = gradebook.fill(marks, graded.assignment.max_score());
  write_file(out / gradebook_name, filled.text);
  fmt::print("Filled in the column \"{}\" of {}\n", plain_text(filled.heading),
             display_path(out / gradebook_name));
  for (const auto& remark : filled.remarks) fmt::print("  {}\n", plain_text(remark));
}

void print_ungraded_files(const ClassResults& graded) {
  constexpr std::size_t most_shown = 20;
  std::vector<Notice> notices = graded.strays;
  for (const auto& student : graded.students) {
    notices.insert(notices.end(), student.submission.notices.begin(),
                   student.submission.notices.end());
  }
  if (notices.empty()) return;
  fmt::print("{} not graded{}:\n", count_of(notices.size(), "file"),
             notices.size() > most_shown ? " (the summary lists them all)" : "");
  notices.resize(std::min(notices.size(), most_shown));
  for (const auto& notice : notices) {
    fmt::print("  {}\n", plain_text(notice.file + ": " + notice.reason));
  }
}

void print_overview(const ClassResults& graded, const fs::path& out) {
  std::map<AnswerOutcome, int> outcomes;
  for (const auto& student : graded.students) {
    for (const auto& result : student.results) ++outcomes[result.outcome];
  }
  std::vector<std::string> counts;
  counts.reserve(outcomes.size());
  for (const auto& [outcome, count] : outcomes) {
    counts.push_back(fmt::format("{} {}", count, outcome_name(outcome)));
  }
  fmt::print("Graded {} on the simulator, with seed {}. Answers: {}.\n",
             count_of(graded.students.size(), "student"), graded.assignment.seed,
             join(counts, ", "));
  print_ungraded_files(graded);
  fmt::print("Wrote {}, {} and feedback/ in {}\n", grades_name, summary_name, display_path(out));
}

// They are not removed, as the instructor may have written in them.
void print_outdated_files(const ClassResults& graded, const GradeOptions& options) {
  const fs::path out = options.out;
  std::set<fs::path> outdated(fs::directory_iterator(out / "feedback"), {});
  for (const auto& name : feedback_file_names(graded.students))
    outdated.erase(out / "feedback" / name);
  if (options.gradebook.empty() && fs::exists(out / gradebook_name))
    outdated.insert(out / gradebook_name);
  for (const auto& file : outdated)
    fmt::print("  {} is not from this run, and may be out of date\n",
               plain_text(display_path(file)));
}

void throw_if_grader_failed(const ClassResults& graded) {
  for (const auto& student : graded.students) {
    for (const auto& result : student.results) {
      if (result.outcome != AnswerOutcome::grader_error) continue;
      throw Error("some students have no score; the same command tries them again. The first:\n" +
                  trim(result.feedback));
    }
  }
}

}  // namespace

Status grade(const GradeOptions& options) {
  // Whatever can be refused is refused before the long part.
  GradingSetup setup;
  setup.assignment = read_assignment(fs::path(options.assignment) / assignment_file_name);
  setup.exercises = load_checks(options.assignment, setup.assignment);
  setup.jobs = options.jobs;
  require_separate_output(options);
  std::optional<Gradebook> gradebook;
  if (!options.gradebook.empty()) {
    gradebook.emplace(options.gradebook, ColumnChoice{setup.assignment.title, options.column});
  }
  ClassSubmissions submissions = require_submissions(options.submissions, setup.assignment);
  setup.sandbox = choose_sandbox(options);

  const fs::path out = options.out;
  const fs::path records = out / ".results";
  const FileLock lock(records / "lock", "Waiting for another run that writes to this folder.");
  const ClassResults graded = grade_class(setup, std::move(submissions), ResultStore(records));
  write_reports(graded, out);
  print_overview(graded, out);
  print_outdated_files(graded, options);
  if (gradebook) write_gradebook(*gradebook, graded, out);
  throw_if_grader_failed(graded);
  return Status::ok;
}

}  // namespace lab
