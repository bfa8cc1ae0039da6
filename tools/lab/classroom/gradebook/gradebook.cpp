#include "classroom/gradebook/gradebook.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "classroom/points.hpp"
#include "support/error.hpp"
#include "support/files.hpp"

namespace lab {
namespace {

constexpr std::uintmax_t max_gradebook_mib = 16;

std::string read_export(const std::filesystem::path& file) {
  if (!std::filesystem::is_regular_file(file)) throw Error("there is no such file");
  if (std::filesystem::file_size(file) > max_gradebook_mib << 20) {
    throw Error(fmt::format("it is larger than {} MiB", max_gradebook_mib));
  }
  std::string text = read_file(file);
  if (text.find('\0') != std::string::npos) {
    throw Error("it is UTF-16 or a spreadsheet's own format; save it as CSV in UTF-8");
  }
  return text;
}

}  // namespace

Gradebook::Gradebook(const std::filesystem::path& file, ColumnChoice choice)
    : choice_(std::move(choice)) {
  try {
    text_ = read_export(file);
    table_ = parse_csv(text_);
    layout_ = recognise_layout(table_, choice_);
  } catch (const Error& error) {
    throw Error(fmt::format("cannot fill in {}: {}", file.string(), error.what()));
  }
}

FilledGradebook Gradebook::fill(const std::vector<Mark>& marks, double max_score) const {
  std::vector<std::string> remarks;
  std::vector<std::optional<std::string>> cells(table_.rows.size());
  if (layout_.column_is_new) {
    std::fill(cells.begin() + static_cast<std::ptrdiff_t>(layout_.header_row), cells.end(), "");
    cells[layout_.maximum_row] = number_cell(max_score);
    cells[layout_.header_row] = csv_text(choice_.title);
    remarks.push_back(
        fmt::format("no column is headed \"{}\", so one was added; --column names an existing one",
                    choice_.title));
  } else if (!layout_.maximum) {
    remarks.push_back(fmt::format("it gives no maximum that can be read, so scores stay out of {}",
                                  format_points(max_score)));
  }
  const double maximum = layout_.maximum.value_or(max_score);
  if (format_points(maximum) != format_points(max_score)) {
    remarks.push_back(fmt::format("scores out of {} are scaled to its maximum of {}",
                                  format_points(max_score), format_points(maximum)));
  }

  std::map<std::size_t, std::vector<const Mark*>> marks_of_row;
  for (const auto& mark : marks) {
    if (const auto row = row_of(mark.student)) {
      marks_of_row[*row].push_back(&mark);
    } else {
      remarks.push_back(fmt::format("{} matches no row, or several", mark.student.name));
    }
  }
  for (const auto& [row, claims] : marks_of_row) {
    const Mark& mark = *claims.front();
    if (claims.size() > 1) {
      remarks.push_back(fmt::format("{} and {} share a row, which is left as it was",
                                    mark.student.name, claims[1]->student.name));
    } else if (mark.score) {
      cells[row] = number_cell(*mark.score * maximum / max_score);
    } else {
      remarks.push_back(fmt::format("{} has no score, and is left as before", mark.student.name));
    }
  }
  if (marks_of_row.size() < layout_.students.size()) {
    remarks.push_back(fmt::format("rows without a submission, left as they were: {}",
                                  layout_.students.size() - marks_of_row.size()));
  }
  const std::string& heading = layout_.column_is_new
                                   ? choice_.title
                                   : table_.rows[layout_.header_row].at(layout_.grade_column).value;
  return {with_cells(cells), heading, remarks};
}

// A bulk download names students by the system's own id. A folder may be named after any cell that
// says who they are: the name, an id, the login or the address.
std::optional<std::size_t> Gradebook::row_of(const Student& student) const {
  const std::string name = loose_name(student.name);
  const auto is_theirs = [&](const StudentRow& candidate) {
    if (student.lms == layout_.lms) return candidate.id == student.id;
    const Row& row = table_.rows[candidate.row];
    const auto naming = static_cast<std::ptrdiff_t>(std::min(layout_.naming_columns, row.size()));
    return !name.empty() && std::any_of(row.begin(), row.begin() + naming, [&](const Cell& cell) {
      return loose_name(cell.value) == name;
    });
  };
  const auto& rows = layout_.students;
  if (std::count_if(rows.begin(), rows.end(), is_theirs) != 1) return std::nullopt;
  return std::find_if(rows.begin(), rows.end(), is_theirs)->row;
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
