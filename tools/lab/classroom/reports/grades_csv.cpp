#include "classroom/reports/grades_csv.hpp"

#include <algorithm>

#include "classroom/gradebook/csv.hpp"
#include "classroom/plain_text.hpp"
#include "classroom/points.hpp"
#include "support/text.hpp"

namespace lab {
namespace {

using Cells = std::vector<std::string>;

std::string line_of(Cells cells) {
  std::transform(cells.begin(), cells.end(), cells.begin(),
                 [](const std::string& cell) { return csv_text(plain_text(cell)); });
  return join(cells, ",") + "\n";
}

std::string score_cell(std::optional<double> score) { return score ? format_points(*score) : ""; }

// The summary lists them all; a cell has room for a few.
std::string notes_cell(const std::vector<Notice>& notices) {
  constexpr std::size_t most = 5;
  Cells notes;
  for (std::size_t i = 0; i < std::min(most, notices.size()); ++i) {
    notes.push_back(notices[i].file + ": " + notices[i].reason);
  }
  if (notices.size() > most) notes.push_back(count_of(notices.size() - most, "more file"));
  return join(notes, " | ");
}

Cells header_of(const Assignment& assignment) {
  Cells cells = {"student", "score", "max_score", "status", "id", "late"};
  for (const auto& name : assignment.names()) {
    cells.insert(cells.end(), {name + "_score", name + "_status"});
  }
  cells.insert(cells.end(), {"seed", "notes"});
  return cells;
}

Cells row_of(const Assignment& assignment, const StudentResults& student) {
  const Submission& submission = student.submission;
  Cells cells = {submission.student.name,
                 score_cell(total_score(assignment, student)),
                 format_points(assignment.max_score()),
                 outcome_name(student.outcome()),
                 submission.student.id,
                 submission.late ? "late" : ""};
  for (std::size_t index = 0; index < student.results.size(); ++index) {
    const Result& result = student.results[index];
    cells.push_back(score_cell(exercise_score(assignment, index, result)));
    cells.push_back(outcome_name(result.outcome));
  }
  cells.insert(cells.end(), {std::to_string(assignment.seed), notes_cell(submission.notices)});
  return cells;
}

}  // namespace

std::string grades_csv(const ClassResults& graded) {
  std::string text = line_of(header_of(graded.assignment));
  for (const auto& student : graded.students) text += line_of(row_of(graded.assignment, student));
  return text;
}

}  // namespace lab
