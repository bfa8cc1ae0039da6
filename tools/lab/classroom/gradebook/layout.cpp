#include "classroom/gradebook/layout.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <iterator>
#include <regex>
#include <sstream>

#include "support/error.hpp"
#include "support/text.hpp"

namespace lab {
namespace {

// No id, number or heading is longer, and std::regex recurses on every character.
constexpr std::size_t longest_matched_cell = 500;

std::string value_at(const Row& row, std::size_t column) {
  return column < row.size() ? row[column].value : "";
}

// What the pattern's first group matches, if the pattern matches all the text.
std::optional<std::string> capture(const std::string& text, const std::regex& pattern) {
  std::smatch parts;
  if (text.size() > longest_matched_cell || !std::regex_match(text, parts, pattern)) return {};
  return parts[1];
}

// "1,000" could be one or a thousand, and is taken for neither.
std::optional<double> parse_maximum(const std::string& text) {
  static const std::regex number(R"((\d{1,9}(?:[.,](?!\d{3}$)\d+)?))");
  if (!capture(text, number)) return std::nullopt;
  const double maximum = std::stod(replace_all(text, ",", "."));
  return maximum > 0 ? std::optional(maximum) : std::nullopt;
}

// Most of the scores decide, as a section or a comment can look like "1,2".
bool has_decimal_comma(const Table& table, const Layout& layout) {
  static const std::regex number(R"(\d+([.,])\d\d?)");
  int lead_of_commas = 0;
  for (const Row& row : table.rows) {
    for (std::size_t column = 0; column < row.size(); ++column) {
      if (column <= layout.naming_columns && column != layout.grade_column) continue;
      if (const auto mark = capture(row[column].value, number))
        lead_of_commas += *mark == "," ? 1 : -1;
    }
  }
  return lead_of_commas > 0;
}

// "Lab 1" is "lab1", but "Lab 1.1" is not "Lab 11".
bool is_same_title(const std::string& a, const std::string& b) {
  const auto numbers_of = [](std::string text) {
    std::replace_if(
        text.begin(), text.end(), [](char c) { return c < '0' || c > '9'; }, ' ');
    std::istringstream words(text);
    return std::vector<std::string>(std::istream_iterator<std::string>(words), {});
  };
  return loose_name(a) == loose_name(b) && numbers_of(a) == numbers_of(b);
}

std::optional<std::size_t> find_cell(const Row& row, const std::string& text) {
  for (std::size_t column = 0; column < row.size(); ++column) {
    if (loose_name(row[column].value) == loose_name(text)) return column;
  }
  return std::nullopt;
}

// Canvas heads an assignment's column "Lab 1 (4711)".
std::optional<std::size_t> find_column(const Row& header, const std::string& name) {
  static const std::regex numbered(R"((.*)\(\d+\))");
  std::vector<std::size_t> found;
  for (std::size_t column = 0; column < header.size(); ++column) {
    const std::string& heading = header[column].value;
    if (heading == name) return column;
    const std::string title = capture(heading, numbered).value_or(heading);
    if (is_same_title(title, name)) found.push_back(column);
  }
  if (found.size() > 1) {
    throw Error(
        fmt::format("both \"{}\" and \"{}\" could be the column; give one in full to --column",
                    header[found[0]].value, header[found[1]].value));
  }
  return found.empty() ? std::nullopt : std::optional(found.front());
}

std::size_t require_column(const Row& header, const std::string& name) {
  if (const auto column = find_column(header, name)) return *column;
  std::vector<std::string> headings;
  for (const auto& cell : header) headings.push_back(cell.value);
  throw Error(
      fmt::format("no column is headed \"{}\"; the headings are: {}", name, join(headings, ", ")));
}

std::vector<StudentRow> rows_with_ids(const Table& table, const Layout& layout, std::size_t column,
                                      const std::regex& id_pattern) {
  std::vector<StudentRow> students;
  for (std::size_t row = layout.header_row + 1; row < table.rows.size(); ++row) {
    if (const auto id = capture(value_at(table.rows[row], column), id_pattern)) {
      students.push_back({row, *id});
    }
  }
  return students;
}

void choose_canvas_column(const Table& table, const ColumnChoice& choice, Layout& layout) {
  const Row& header = table.rows[layout.header_row];
  const Row& maxima = table.rows[layout.maximum_row];
  const auto column = choice.requested.empty() ? find_column(header, choice.title)
                                               : require_column(header, choice.requested);
  layout.column_is_new = !column;
  // Canvas ignores its own totals only while they are the last columns.
  layout.grade_column = column.value_or(find_cell(maxima, "(read only)").value_or(header.size()));
  if (column && layout.maximum_row != layout.header_row)
    layout.maximum = parse_maximum(value_at(maxima, *column));
}

std::optional<Layout> canvas_layout(const Table& table, const ColumnChoice& choice) {
  const auto header = std::find_if(table.rows.begin(), table.rows.end(), [](const Row& row) {
    return find_cell(row, "ID") && (find_cell(row, "Student") || find_cell(row, "Section"));
  });
  if (header == table.rows.end()) return std::nullopt;
  const std::size_t id_column = find_cell(*header, "ID").value_or(0);

  Layout layout;
  layout.lms = Lms::canvas;
  layout.header_row = static_cast<std::size_t>(header - table.rows.begin());
  layout.maximum_row = layout.header_row;
  for (std::size_t row = layout.header_row; row < table.rows.size(); ++row) {
    if (find_cell(table.rows[row], "Points Possible")) layout.maximum_row = row;
  }
  layout.students = rows_with_ids(table, layout, id_column, std::regex(R"((\d+)(?:\.0+)?)"));
  layout.naming_columns = find_cell(*header, "Section").value_or(id_column + 1);
  choose_canvas_column(table, choice, layout);
  return layout;
}

// Headings are in the site's language, but the maximum is the last column that holds one number for
// everybody, and the grade stands before it.
std::optional<std::size_t> moodle_maximum_column(const Table& table, const Layout& layout) {
  if (const auto column = find_cell(table.rows[layout.header_row], "Maximum grade")) return column;
  const Row& first = table.rows[layout.students.front().row];
  for (std::size_t column = first.size() - 1; column > 1; --column) {
    const auto agrees = [&](const StudentRow& student) {
      return value_at(table.rows[student.row], column) == first[column].value;
    };
    if (parse_maximum(first[column].value) &&
        std::all_of(layout.students.begin(), layout.students.end(), agrees)) {
      return column;
    }
  }
  return std::nullopt;
}

std::optional<Layout> moodle_layout(const Table& table, const ColumnChoice& choice) {
  const auto& rows = table.rows;
  auto found = std::find_if(rows.begin(), rows.end(),
                            [](const Row& row) { return find_cell(row, "Identifier"); });
  if (found == rows.end()) {  // in another language: the first row that is more than a title
    found = std::find_if(rows.begin(), rows.end(),
                         [](const Row& row) { return !value_at(row, 2).empty(); });
  }
  if (found == rows.end()) return std::nullopt;
  const Row& header = *found;

  Layout layout;
  layout.lms = Lms::moodle;
  layout.header_row = layout.maximum_row = static_cast<std::size_t>(found - rows.begin());
  layout.students = rows_with_ids(table, layout, find_cell(header, "Identifier").value_or(0),
                                  std::regex(R"(\D+(\d+))"));
  if (layout.students.empty()) return std::nullopt;

  const auto maximum_column = moodle_maximum_column(table, layout);
  if (!choice.requested.empty()) {
    layout.grade_column = require_column(header, choice.requested);
  } else if (const auto grade_column = find_cell(header, "Grade")) {
    layout.grade_column = *grade_column;
  } else if (maximum_column) {
    layout.grade_column = *maximum_column - 1;
  } else {
    return std::nullopt;
  }
  layout.naming_columns = layout.grade_column;
  if (maximum_column && *maximum_column != layout.grade_column) {
    layout.maximum = parse_maximum(value_at(rows[layout.students.front().row], *maximum_column));
  }
  return layout;
}

}  // namespace

Layout recognise_layout(const Table& table, const ColumnChoice& choice) {
  auto layout = canvas_layout(table, choice);
  if (!layout) layout = moodle_layout(table, choice);
  if (!layout || layout->students.empty()) {
    throw Error(
        "it is neither a Canvas gradebook export (Student, ID, ...) nor a Moodle grading worksheet "
        "(Identifier, ..., Grade) with students in it");
  }
  layout->decimal_comma = has_decimal_comma(table, *layout);
  return *layout;
}

}  // namespace lab
