#include "classroom/gradebook/gradebook.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "classroom/gradebook/moodle_status.hpp"
#include "classroom/points.hpp"
#include "support/error.hpp"
#include "support/text.hpp"

namespace lab {

Gradebook::Gradebook(const std::filesystem::path& file, ColumnChoice choice)
    : choice_(std::move(choice)) {
  try {
    text_ = read_csv_file(file);
    table_ = parse_csv(text_);
    layout_ = recognise_layout(table_, choice_);
  } catch (const Error& error) {
    throw Error(fmt::format("cannot fill in {}: {}", file.string(), error.what()));
  }
}

std::vector<Person> Gradebook::people(const std::vector<Student>& senders) const {
  const auto group = group_column(senders);
  // Moodle puts the status before the group and the grade.
  const std::size_t status =
      layout_.status_column.value_or(group.value_or(layout_.naming_columns) - 1);
  std::vector<Person> people;
  for (const auto& [index, id] : layout_.students) {
    const Row& row = table_.rows[index];
    Person person{{name_in(index), layout_.lms, id}, {name_in(index), id}, index, held_in(index)};
    const bool is_moodle = layout_.lms == Lms::moodle;
    for (std::size_t column = 0; column < layout_.naming_columns; ++column) {
      if (is_moodle && (column == group || column == status)) continue;
      person.aliases.push_back(value_at(row, column));
    }
    if (group) person.group = value_at(row, *group);
    if (is_moodle && status != layout_.name_columns.front()) {
      person.lateness = lateness_in(value_at(row, status));
      person.is_draft = says_draft(value_at(row, status));
    }
    people.push_back(std::move(person));
  }
  return people;
}

// In any language it stands before the grade, or before the marker who stands before the grade.
std::optional<std::size_t> Gradebook::group_column(const std::vector<Student>& senders) const {
  if (layout_.group_column || layout_.lms != Lms::moodle) return layout_.group_column;
  std::set<std::string> names;
  for (const auto& sender : senders) {
    if (sender.lms == Lms::moodle) names.insert(name_key(sender.name));
  }
  names.erase("");
  const std::size_t end = layout_.naming_columns;
  for (std::size_t column = std::max<std::size_t>(end, 4) - 2; column < end; ++column) {
    for (const auto& student : layout_.students) {
      if (names.count(name_key(value_at(table_.rows[student.row], column))) > 0) return column;
    }
  }
  return std::nullopt;
}

std::string Gradebook::name_in(std::size_t row) const {
  std::vector<std::string> parts;
  parts.reserve(layout_.name_columns.size());
  for (const std::size_t column : layout_.name_columns) {
    parts.push_back(value_at(table_.rows[row], column));
  }
  return join(parts, ", ");
}

std::string Gradebook::held_in(std::size_t row) const {
  return layout_.column_is_new ? "" : value_at(table_.rows[row], layout_.grade_column);
}

FilledGradebook Gradebook::fill(const std::vector<RowMark>& marks, double max_score) const {
  FilledGradebook filled;
  std::vector<std::optional<std::string>> cells(table_.rows.size());
  if (layout_.column_is_new) {
    filled.heading = choice_.title;
    std::fill(cells.begin() + static_cast<std::ptrdiff_t>(layout_.header_row), cells.end(), "");
    cells[layout_.maximum_row] = number_cell(max_score);
    cells[layout_.header_row] = csv_text(choice_.title);
    filled.remarks.push_back(
        fmt::format("no column is headed \"{}\", so one was added; --column names an existing one",
                    choice_.title));
  } else {
    filled.heading = value_at(table_.rows[layout_.header_row], layout_.grade_column);
    if (!layout_.maximum) {
      filled.remarks.push_back(fmt::format(
          "it has no row \"Points Possible\", so scores stay out of {}", format_points(max_score)));
    }
  }
  const double maximum = layout_.maximum.value_or(max_score);
  if (format_points(maximum) != format_points(max_score)) {
    filled.remarks.push_back(fmt::format("scores out of {} are scaled to its maximum of {}",
                                         format_points(max_score), format_points(maximum)));
  }

  for (const auto& mark : marks) {
    if (auto cell = cell_for(mark, maximum / max_score, filled)) cells[mark.row] = std::move(cell);
  }
  if (marks.size() < layout_.students.size()) {
    filled.remarks.push_back(fmt::format("rows without a submission, left as they were: {}",
                                         layout_.students.size() - marks.size()));
  }
  filled.text = with_cells(cells);
  return filled;
}

// Nothing if the cell is to stay as it is.
std::optional<std::string> Gradebook::cell_for(const RowMark& mark, double scale,
                                               FilledGradebook& filled) const {
  const std::string name = name_in(mark.row);
  const std::string held = held_in(mark.row);
  const auto leave = [&](const char* reason) {
    filled.remarks.push_back(name + reason);
    return std::nullopt;
  };
  if (is_excusal(held)) return leave(" is excused there, and stays so");
  if (mark.excused && layout_.lms == Lms::moodle) {
    return leave(" is excused, which a worksheet cannot say: exclude the grade in Moodle");
  }
  if (!mark.excused && !mark.score) return leave(" has no score, and is left as before");

  const double score = round_points(mark.score.value_or(0) * scale);
  if (!mark.excused && parse_number(held) == score) return std::nullopt;
  if (!held.empty()) {
    filled.changes.push_back(
        fmt::format("{}: {} becomes {}", name, held, mark.excused ? "EX" : format_points(score)));
  }
  if (layout_.lock_column &&
      loose_name(value_at(table_.rows[mark.row], *layout_.lock_column)) == "no") {
    filled.remarks.push_back(name + " has a locked grade, which Moodle will not import");
  }
  return mark.excused ? "EX" : number_cell(score);
}

std::string Gradebook::number_cell(double number) const {
  std::string text = format_points(number);
  if (layout_.decimal_comma) std::replace(text.begin(), text.end(), '.', ',');
  return text.find(table_.separator) == std::string::npos ? text : csv_quoted(text);
}

// Works from the last row up, so that the places of the rows still to do stay true.
std::string Gradebook::with_cells(
    const std::vector<std::optional<std::string>>& cell_of_row) const {
  const std::size_t column = layout_.grade_column;
  std::string text = text_;
  for (std::size_t index = table_.rows.size(); index-- > 0;) {
    const Row& row = table_.rows[index];
    const auto& cell = cell_of_row[index];
    if (!cell) continue;
    if (column >= row.size()) {
      text.insert(row.back().end, std::string(column + 1 - row.size(), table_.separator) + *cell);
    } else if (layout_.column_is_new) {
      text.insert(row[column].begin, *cell + table_.separator);
    } else {
      text.replace(row[column].begin, row[column].end - row[column].begin, *cell);
    }
  }
  return text;
}

}  // namespace lab
