#include "classroom/reports/summary.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <map>
#include <nlohmann/json.hpp>
#include <numeric>

#include "classroom/points.hpp"
#include "classroom/reports/comparisons.hpp"
#include "classroom/reports/feedback.hpp"
#include "markup/html.hpp"
#include "support/text.hpp"

namespace lab {
namespace {

using nlohmann::json;
using Tally = std::map<std::string, int>;

std::string in_words(const std::string& label) { return replace_all(label, "_", " "); }

std::vector<double> sorted_totals(const MarkedClass& marked) {
  std::vector<double> totals;
  for (const Mark& mark : marked.marks) {
    if (mark.score) totals.push_back(*mark.score);
  }
  std::sort(totals.begin(), totals.end());
  return totals;
}

json histogram(const std::vector<double>& totals, double maximum) {
  constexpr int tallest_pixels = 130;
  std::array<int, 11> bins{};  // tenths, and full marks on their own
  for (const double total : totals) {
    ++bins.at(static_cast<std::size_t>(round_points(100 * total / maximum) / 10));
  }
  const int fullest = *std::max_element(bins.begin(), bins.end());
  json bars;
  for (std::size_t bin = 0; bin < bins.size(); ++bin) {
    const bool is_last = bin + 1 == bins.size();
    bars.push_back({{"count", bins[bin]},
                    {"pixels", tallest_pixels * bins[bin] / fullest},
                    {"range", is_last ? "100" : fmt::format("{}–{}", 10 * bin, 10 * bin + 9)}});
  }
  return bars;
}

json distribution(const MarkedClass& marked) {
  const std::vector<double> totals = sorted_totals(marked);
  if (totals.empty()) return nullptr;
  const std::size_t count = totals.size();
  return {{"maximum", format_points(marked.max_score())},
          {"mean", format_points(std::accumulate(totals.begin(), totals.end(), 0.0) / count)},
          {"median", format_points((totals[(count - 1) / 2] + totals[count / 2]) / 2)},
          {"lowest", format_points(totals.front())},
          {"highest", format_points(totals.back())},
          {"bins", histogram(totals, marked.max_score())}};
}

json commonest(const char* heading, const Tally& tally) {
  constexpr std::size_t most_rows = 5;
  std::vector<std::pair<std::string, int>> rows(tally.begin(), tally.end());
  std::stable_sort(rows.begin(), rows.end(),
                   [](const auto& a, const auto& b) { return a.second > b.second; });
  rows.resize(std::min(rows.size(), most_rows));
  json table = {{"heading", heading}};
  for (const auto& [label, count] : rows) {
    table["rows"].push_back({{"words", in_words(label)}, {"count", count}});
  }
  return table;
}

json exercise_card(const MarkedClass& marked, std::size_t index) {
  const ClassResults& graded = marked.graded;
  std::map<AnswerOutcome, int> outcomes;
  Tally mistakes;
  Tally failed_cases;
  for (const auto& student : graded.students) {
    const Result& result = student.results[index];
    ++outcomes[result.outcome];
    if (!result.mistake.empty()) ++mistakes[result.mistake];
    for (const auto& tried : result.cases) {
      if (!tried.passed) ++failed_cases[tried.name];
    }
  }
  json card = {
      {"name", graded.assignment.exercises[index].name},
      {"points", format_points(exercise_maximum(graded.assignment, marked.policy, index))}};
  for (const auto& [outcome, count] : outcomes) {
    const std::string name = outcome_name(outcome);
    card["outcomes"].push_back({{"outcome", name}, {"words", in_words(name)}, {"count", count}});
  }
  if (!mistakes.empty()) card["tallies"].push_back(commonest("Commonest mistakes", mistakes));
  if (!failed_cases.empty()) {
    card["tallies"].push_back(commonest("Cases failed most", failed_cases));
  }
  return card;
}

void add_ungraded(json& section, const std::string& owner, const std::vector<Notice>& notices) {
  constexpr std::size_t most_unfolded = 5;
  if (notices.empty()) return;
  json files;
  for (const auto& notice : notices) {
    files.push_back({{"file", notice.file}, {"reason", notice.reason}});
  }
  section["ungraded"].push_back({{"owner", owner},
                                 {"count", count_of(notices.size(), "file")},
                                 {"is_open", notices.size() <= most_unfolded},
                                 {"files", files}});
}

// Null if nothing needs any.
json attention(const ClassReport& report) {
  json section;
  for (const Mark& mark : report.marked.marks) {
    if (!mark.score && !mark.excused) section["unscored"].push_back(mark.person.student.name);
  }
  for (const auto& [heading, lines] : report.attention) {
    if (!lines.empty()) section["listings"].push_back({{"heading", heading}, {"lines", lines}});
  }
  add_ungraded(section, "Outside any submission", report.marked.graded.strays);
  for (const auto& student : report.marked.graded.students) {
    add_ungraded(section, student.submission.student.name, condensed(student.submission.notices));
  }
  return section;
}

json exercise_cell(const ExerciseMark& earned, const Result& result) {
  const std::string outcome = earned.excused ? "excused" : outcome_name(result.outcome);
  const bool ran =
      result.outcome == AnswerOutcome::passed || result.outcome == AnswerOutcome::wrong_answer;
  const bool shows_score = earned.score && (ran || *earned.score > 0);
  return {{"outcome", outcome},
          {"mistake", in_words(result.mistake)},
          {"earned", shows_score ? format_points(earned.score.value_or(0)) : in_words(outcome)}};
}

json student_row(const MarkedClass& marked, const Mark& mark, const std::string& feedback_file) {
  const Person& person = mark.person;
  std::vector<std::string> remarks = mark.adjustments;
  remarks.insert(remarks.end(), mark.notes.begin(), mark.notes.end());
  json row = {{"feedback", feedback_file},
              {"name", person.student.name},
              {"group", person.group},
              {"is_late", person.lateness.late},
              {"remarks", join(remarks, " ")},
              {"score", mark.excused ? "excused" : score_text(mark.score, marked.max_score())}};
  for (std::size_t index = 0; index < mark.exercises.size(); ++index) {
    row["answers"].push_back(
        exercise_cell(mark.exercises[index], marked.work_of(person).results[index]));
  }
  return row;
}

}  // namespace

std::string summary_html(const ClassReport& report) {
  const MarkedClass& marked = report.marked;
  const Assignment& assignment = marked.graded.assignment;
  json page = {
      {"title", assignment.title},      {"class_size", count_of(marked.marks.size(), "student")},
      {"seed", assignment.seed},        {"distribution", distribution(marked)},
      {"attention", attention(report)}, {"similarity", similarity_section(report)},
      {"speed", speed_section(marked)}};
  for (std::size_t index = 0; index < assignment.exercises.size(); ++index) {
    page["exercises"].push_back(exercise_card(marked, index));
  }
  const auto feedback_files = feedback_file_names(marked.marks);
  for (std::size_t index = 0; index < marked.marks.size(); ++index) {
    page["students"].push_back(student_row(marked, marked.marks[index], feedback_files[index]));
  }
  return fill_html("classroom/reports/templates/summary.html", page);
}

}  // namespace lab
