#include "classroom/reports/feedback.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "classroom/points.hpp"
#include "support/text.hpp"
#include "support/unicode.hpp"

namespace lab {
namespace {

std::string file_stem(const Student& student) {
  constexpr std::size_t longest = 100;
  const std::string name = student.id.empty() ? student.name : student.name + "_" + student.id;
  std::string stem = plain_text(name.substr(0, longest));
  // Also those that would need escaping in the summary's link to the file.
  const std::string_view unsafe = "/\\:*?\"<>|#%\t\n";
  std::replace_if(
      stem.begin(), stem.end(), [&](char c) { return unsafe.find(c) != std::string::npos; }, '_');
  return stem.empty() || stem[0] == '.' || stem[0] == '-' ? "_" + stem : stem;
}

std::string speed_feedback(const MarkedClass& marked, const Person& person, std::size_t exercise) {
  const Speed* speed = marked.speed_of(person, exercise);
  std::string text =
      speed ? fmt::format("On {}: {}\n", speed->measured_on, trim(describe(speed->timing))) : "";
  for (const auto& threshold : marked.policy.speed) {
    if (threshold.exercise != exercise) continue;
    text += fmt::format("Points for a passing answer within {} times the solution's time: {}\n",
                        threshold.within, format_points(threshold.points));
  }
  return text;
}

std::string exercise_section(const MarkedClass& marked, const Mark& mark, std::size_t index) {
  const Assignment& assignment = marked.graded.assignment;
  const StudentResults& work = marked.work_of(mark.person);
  const std::string& name = assignment.exercises[index].name;
  const ExerciseMark& earned = mark.exercises[index];
  std::string text = fmt::format(
      "\n== {}: {} ({})\n", name,
      earned.excused ? "excused"
                     : score_text(earned.score, exercise_maximum(assignment, marked.policy, index)),
      outcome_name(work.results[index].outcome));
  const auto& answers = work.submission.answers;
  if (const auto answer = answers.find(name); answer != answers.end()) {
    text += fmt::format("File: {}\n", answer->second.file);
    if (answer->second.is_guess)
      text += fmt::format("It was graded as no file is named {}.cu.\n", name);
  }
  return text + exercise_feedback(name, work.results[index]) +
         speed_feedback(marked, mark.person, index);
}

}  // namespace

std::string score_text(std::optional<double> score, double maximum) {
  return (score ? format_points(*score) : "no score") + " / " + format_points(maximum);
}

std::string exercise_feedback(const std::string& exercise, const Result& result) {
  if (result.outcome != AnswerOutcome::missing) return result.feedback;
  return fmt::format("No file named {}.cu was handed in.\n", exercise);
}

std::string ungraded_files(const Submission& submission) {
  std::string text = submission.notices.empty() ? "" : "Files that were not graded:\n";
  for (const auto& notice : condensed(submission.notices)) {
    text += fmt::format("  {}: {}\n", notice.file, notice.reason);
  }
  return plain_text(text);
}

std::string student_feedback(const MarkedClass& marked, const Mark& mark,
                             const std::string& addressee) {
  const Assignment& assignment = marked.graded.assignment;
  std::string text =
      fmt::format("{}\n{}: {}{}\n", assignment.title, addressee,
                  mark.excused ? "excused" : score_text(mark.score, marked.max_score()),
                  mark.person.lateness.late ? " (handed in late)" : "");
  if (!mark.person.group.empty()) text += "Group: " + mark.person.group + "\n";
  for (const auto& adjustment : mark.adjustments) text += adjustment + "\n";
  text += fmt::format("Checked on the simulator. './lab check NAME --seed {}' repeats a check.\n",
                      assignment.seed);
  for (std::size_t index = 0; index < mark.exercises.size(); ++index) {
    text += exercise_section(marked, mark, index);
  }
  const Submission& submission = marked.work_of(mark.person).submission;
  if (!submission.notices.empty()) text += "\n" + ungraded_files(submission);
  return plain_text(text);
}

std::string student_feedback(const Assignment& assignment, const StudentResults& student) {
  MarkedClass marked({assignment, {student}, {}});
  Person person{student.submission.student};
  person.submission = 0;
  person.lateness.late = student.submission.late;
  marked.add(person);
  return student_feedback(marked, marked.marks.front(), person.student.name);
}

std::vector<std::string> feedback_file_names(const std::vector<Mark>& marks) {
  std::vector<std::string> names;
  std::set<std::string> taken;
  for (const auto& mark : marks) {
    const std::string stem = file_stem(mark.person.student);
    std::string name = stem + ".txt";
    for (int copy = 2; !taken.insert(to_lower(name)).second; ++copy) {
      name = fmt::format("{} ({}).txt", stem, copy);
    }
    names.push_back(name);
  }
  return names;
}

}  // namespace lab
