#include "classroom/reports/overview.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "support/text.hpp"
#include "support/unicode.hpp"

namespace lab {
namespace {

void print_counts(const MarkedClass& marked) {
  std::map<AnswerOutcome, int> outcomes;
  for (const auto& student : marked.graded.students) {
    for (const auto& result : student.results) ++outcomes[result.outcome];
  }
  std::vector<std::string> counts;
  counts.reserve(outcomes.size());
  for (const auto& [outcome, count] : outcomes) {
    counts.push_back(fmt::format("{} {}", count, outcome_name(outcome)));
  }
  const std::size_t submissions = marked.graded.students.size();
  fmt::print("Graded {}{} on the simulator, with seed {}. Answers: {}.\n",
             count_of(marked.marks.size(), "student"),
             submissions == marked.marks.size() ? "" : " by " + count_of(submissions, "submission"),
             marked.graded.assignment.seed, join(counts, ", "));
}

void print_ungraded_files(const ClassResults& graded) {
  constexpr std::size_t most_shown = 20;
  std::vector<Notice> notices = graded.strays;
  for (const auto& student : graded.students) {
    const std::vector<Notice> own = condensed(student.submission.notices);
    notices.insert(notices.end(), own.begin(), own.end());
  }
  if (notices.empty()) return;
  fmt::print("{} not graded{}:\n", count_of(notices.size(), "file"),
             notices.size() > most_shown ? " (the summary lists them all)" : "");
  notices.resize(std::min(notices.size(), most_shown));
  for (const auto& notice : notices) {
    fmt::print("  {}\n", plain_text(notice.file + ": " + notice.reason));
  }
}

void print_comparisons(const ClassReport& report) {
  const Speeds& speeds = report.marked.speeds;
  const auto timed = std::count_if(speeds.begin(), speeds.end(), [](const auto& entry) {
    return entry.second.timing.status == TimingStatus::timed;
  });
  if (!speeds.empty()) {
    fmt::print("The summary ranks {} of {} by speed.\n", timed,
               count_of(speeds.size(), "passing answer"));
  }
  const auto& [leads, problem] = report.similarity;
  if (!problem.empty()) fmt::print("Answers were not compared: {}\n", plain_text(problem));
  if (!leads.empty()) {
    fmt::print("The summary shows {} of similar answers.\n", count_of(leads.size(), "set"));
  }
}

}  // namespace

void print_overview(const ClassReport& report) {
  print_counts(report.marked);
  print_ungraded_files(report.marked.graded);
  print_comparisons(report);
  for (const auto& [heading, lines] : report.attention) {
    if (!lines.empty()) fmt::print("{}:\n", plain_text(heading));
    for (const auto& line : lines) fmt::print("  {}\n", plain_text(line));
  }
}

}  // namespace lab
