#include "classroom/reports/comparisons.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <nlohmann/json.hpp>
#include <set>

#include "classroom/points.hpp"
#include "support/text.hpp"

namespace lab {
namespace {

using nlohmann::json;

const std::string& sender_of(const MarkedClass& marked, std::size_t submission) {
  return marked.graded.students[submission].submission.student.name;
}

// Null if no answer to the exercise was timed.
json ranking(const MarkedClass& marked, std::size_t exercise) {
  std::vector<std::pair<std::size_t, Timing>> timed;
  json untimed;
  std::set<std::string> cards;
  for (const auto& [place, speed] : marked.speeds) {
    if (place.second != exercise) continue;
    cards.insert(speed.measured_on);
    if (speed.timing.status == TimingStatus::timed) {
      timed.emplace_back(place.first, speed.timing);
      continue;
    }
    const bool is_own_fault = speed.timing.status == TimingStatus::answer_failed;
    untimed.push_back({{"name", sender_of(marked, place.first)},
                       {"details", speed.timing.details},
                       {"why", is_own_fault ? "fails at this size" : "could not be timed"}});
  }
  if (cards.empty()) return nullptr;
  std::stable_sort(timed.begin(), timed.end(), [](const auto& a, const auto& b) {
    return a.second.ratio() < b.second.ratio();
  });

  json rows;
  std::size_t rank = 0;
  for (std::size_t index = 0; index < timed.size(); ++index) {
    const auto& [submission, timing] = timed[index];
    const double ratio = timing.ratio();
    if (index == 0 || round_points(ratio) > round_points(timed[index - 1].second.ratio()))
      rank = index + 1;
    rows.push_back({{"rank", rank},
                    {"name", sender_of(marked, submission)},
                    {"ratio", fmt::format("{:.2f}", round_points(ratio))},
                    {"milliseconds", fmt::format("{:.3f}", timing.answer_ms)},
                    {"points", format_points(marked.policy.speed_points(exercise, ratio))}});
  }
  return {{"exercise", marked.graded.assignment.exercises[exercise].name},
          {"cards", join({cards.begin(), cards.end()}, " and ")},
          {"trial", timed.empty() ? "" : timed.front().second.trial},
          {"has_points", marked.policy.speed_points(exercise) > 0},
          {"timed", rows},
          {"untimed", untimed}};
}

json lead_entry(const MarkedClass& marked, const Lead& lead) {
  constexpr std::size_t most_named = 6;
  constexpr std::size_t most_shown = 4;
  constexpr std::size_t most_bytes = 8000;
  const std::string& exercise = marked.graded.assignment.exercises[lead.exercise].name;
  std::vector<std::string> names;
  json answers;
  for (const std::size_t submission : lead.submissions) {
    names.push_back(sender_of(marked, submission));
    if (names.size() > most_shown) continue;
    const auto& answer = marked.graded.students[submission].submission.answers.at(exercise);
    answers.push_back({{"file", answer.file},
                       {"source", answer.source.substr(0, most_bytes)},
                       {"is_cut", answer.source.size() > most_bytes}});
  }
  return {{"exercise", exercise},
          {"percent", lead.percent},
          {"names", join(names, " · ")},
          {"crowd", names.size() > most_named ? count_of(names.size(), "answer") : ""},
          {"is_like_solution", lead.is_like_solution},
          {"answers", answers}};
}

}  // namespace

json speed_section(const MarkedClass& marked) {
  json section;
  for (std::size_t index = 0; index < marked.graded.assignment.exercises.size(); ++index) {
    const json card = ranking(marked, index);
    if (!card.is_null()) section["rankings"].push_back(card);
  }
  return section;
}

json similarity_section(const ClassReport& report) {
  const auto& [leads, problem] = report.similarity;
  json section = {{"problem", problem}, {"has_leads", !leads.empty()}};
  for (const Lead& lead : leads) section["leads"].push_back(lead_entry(report.marked, lead));
  return section;
}

}  // namespace lab
