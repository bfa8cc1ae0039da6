#include "classroom/reports/grades_csv.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <functional>
#include <map>

#include "classroom/marks/sheet.hpp"
#include "classroom/points.hpp"
#include "support/text.hpp"
#include "support/unicode.hpp"

namespace lab {
namespace {

using Cells = std::vector<std::string>;

struct GradesColumn {
  std::string heading;
  std::function<std::string(const Mark&)> cell;
};

std::string line_of(Cells cells) {
  std::transform(cells.begin(), cells.end(), cells.begin(),
                 [](const std::string& cell) { return csv_text(plain_text(cell)); });
  return join(cells, ",") + "\n";
}

std::string score_cell(std::optional<double> score) { return score ? format_points(*score) : ""; }

// The summary lists all the files; a cell has room for a few.
std::string notes_cell(const Mark& mark, const std::vector<Notice>& notices) {
  constexpr std::size_t most = 5;
  Cells notes;
  for (const Cells* some : {&mark.adjustments, &mark.notes, &mark.doubts}) {
    notes.insert(notes.end(), some->begin(), some->end());
  }
  for (std::size_t i = 0; i < std::min(most, notices.size()); ++i) {
    notes.push_back(notices[i].file + ": " + notices[i].reason);
  }
  if (notices.size() > most) notes.push_back(count_of(notices.size() - most, "more file"));
  return join(notes, " | ");
}

std::vector<GradesColumn> fixed_columns(const MarkedClass& marked) {
  std::vector<GradesColumn> columns = {
      {"student", [](const Mark& mark) { return mark.person.student.name; }},
      {"score", [](const Mark& mark) { return score_cell(mark.score); }},
      {"max_score", [&](const Mark&) { return format_points(marked.max_score()); }},
      {"status", [&](const Mark& mark) { return marked.status_of(mark); }},
      {"id", [](const Mark& mark) { return mark.person.student.id; }},
      {"late", [](const Mark& mark) { return mark.person.lateness.late ? "late" : ""; }}};
  const Cells names = marked.graded.assignment.names();
  for (std::size_t index = 0; index < names.size(); ++index) {
    columns.push_back({names[index] + "_score", [index](const Mark& mark) {
                         return score_cell(mark.exercises[index].score);
                       }});
    columns.push_back({names[index] + "_status", [&marked, index](const Mark& mark) {
                         if (mark.exercises[index].excused) return std::string("excused");
                         return outcome_name(marked.work_of(mark.person).results[index].outcome);
                       }});
  }
  columns.push_back(
      {"seed", [&](const Mark&) { return std::to_string(marked.graded.assignment.seed); }});
  columns.push_back({"notes", [&](const Mark& mark) {
                       return notes_cell(mark,
                                         condensed(marked.work_of(mark.person).submission.notices));
                     }});
  return columns;
}

// These come last, and only if some student has a value in them.
std::vector<GradesColumn> optional_columns(const MarkedClass& marked) {
  std::vector<GradesColumn> columns = {
      {"group", [](const Mark& mark) { return mark.person.group; }},
      {"days_late", [](const Mark& mark) { return score_cell(mark.person.lateness.days); }},
      {"late_deduction", [](const Mark& mark) {
         return mark.late_deduction > 0 ? format_points(mark.late_deduction) : "";
       }}};
  const Cells names = marked.graded.assignment.names();
  for (std::size_t index = 0; index < names.size(); ++index) {
    columns.push_back({names[index] + "_time_ratio", [&marked, index](const Mark& mark) {
                         const Speed* speed = marked.speed_of(mark.person, index);
                         const bool is_timed = speed && speed->timing.status == TimingStatus::timed;
                         return is_timed ? format_points(speed->timing.ratio()) : "";
                       }});
  }
  return columns;
}

std::string mark_in_words(std::optional<double> score, bool excused) {
  if (excused) return "excused";
  return score ? format_points(*score) : "no score";
}

}  // namespace

std::string grades_csv(const MarkedClass& marked) {
  std::vector<GradesColumn> columns = fixed_columns(marked);
  for (auto& column : optional_columns(marked)) {
    const auto has_value = [&](const Mark& mark) { return !column.cell(mark).empty(); };
    if (std::any_of(marked.marks.begin(), marked.marks.end(), has_value)) columns.push_back(column);
  }
  Cells cells(columns.size());
  std::transform(columns.begin(), columns.end(), cells.begin(),
                 [](const GradesColumn& column) { return column.heading; });
  std::string text = line_of(cells);
  for (const Mark& mark : marked.marks) {
    std::transform(columns.begin(), columns.end(), cells.begin(),
                   [&](const GradesColumn& column) { return column.cell(mark); });
    text += line_of(cells);
  }
  return text;
}

std::vector<std::string> changes_since(const std::filesystem::path& earlier_grades,
                                       const MarkedClass& marked) {
  if (!std::filesystem::exists(earlier_grades)) return {};
  std::multimap<std::string, std::string> now;
  for (const Mark& mark : marked.marks) {
    const Student& student = mark.person.student;
    now.emplace(name_key(student.name) + "#" + student.id, mark_in_words(mark.score, mark.excused));
  }
  std::vector<std::string> changes;
  try {
    const Sheet sheet(earlier_grades, {"student"});
    for (const Row& row : sheet.rows()) {
      const std::string name = sheet.text(row, {"student"});
      const std::string before = mark_in_words(parse_number(sheet.text(row, {"score"})),
                                               sheet.text(row, {"status"}) == "excused");
      const auto [mark, end] = now.equal_range(name_key(name) + "#" + sheet.text(row, {"id"}));
      if (mark == end) {
        changes.push_back(fmt::format("{}: {} before, and no longer in the class", name, before));
        continue;
      }
      if (mark->second != before) {
        changes.push_back(fmt::format("{}: {} becomes {}", name, before, mark->second));
      }
      now.erase(mark);
    }
  } catch (const Error& error) {
    return {fmt::format("they cannot be told: {}", error.what())};
  }
  return changes;
}

}  // namespace lab
