#include "classroom/marks/sheet.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "support/files.hpp"
#include "support/text.hpp"
#include "support/unicode.hpp"

namespace lab {

Sheet::Sheet(fs::path file, const Headings& keys) : file_(std::move(file)) {
  try {
    text_ = read_csv_file(file_);
    rows_ = parse_csv(text_, keys).rows;
  } catch (const Error& error) {
    throw Error(fmt::format("cannot read {}: {}", display_path(file_), error.what()));
  }
  const auto header = std::find_if(rows_.begin(), rows_.end(), [&](const Row& row) {
    const auto is_there = [&](const std::string& key) { return find_cell(row, key); };
    const auto is_filled = [](const Cell& cell) { return !cell.value.empty(); };
    return std::any_of(keys.begin(), keys.end(), is_there) &&
           std::count_if(row.begin(), row.end(), is_filled) > 1;
  });
  if (header == rows_.end()) {
    throw Error(
        fmt::format("{} has no header row with \"{}\" and another heading; see docs/grading.md",
                    display_path(file_), keys.front()));
  }
  header_ = *header;
  rows_.erase(rows_.begin(), header + 1);
}

void Sheet::allow_only(const Headings& known) const {
  std::vector<std::optional<std::size_t>> read;
  for (const auto& heading : known) read.push_back(find_cell(header_, heading));
  for (const Row& row : rows_) {
    for (std::size_t column = 0; column < row.size(); ++column) {
      if (row[column].value.empty() || std::count(read.begin(), read.end(), column) > 0) continue;
      throw error(row,
                  fmt::format("\"{}\" stands under \"{}\", which is a second or an unknown "
                              "heading. The headings are: {}",
                              row[column].value, value_at(header_, column), join(known, ", ")));
    }
  }
}

bool Sheet::has(const Headings& headings) const {
  return std::any_of(headings.begin(), headings.end(),
                     [&](const std::string& heading) { return find_cell(header_, heading); });
}

std::string Sheet::text(const Row& row, const Headings& headings) const {
  for (const auto& heading : headings) {
    const auto column = find_cell(header_, heading);
    if (column && !value_at(row, *column).empty()) return value_at(row, *column);
  }
  return "";
}

std::optional<double> Sheet::number(const Row& row, const Headings& headings) const {
  const std::string cell = text(row, headings);
  if (cell.empty()) return std::nullopt;
  if (const auto number = parse_number(cell)) return number;
  throw error(
      row, fmt::format("{} must be a number such as 2 or 7.5, not \"{}\"", headings.front(), cell));
}

Error Sheet::error(const Row& row, const std::string& message) const {
  const std::string before = replace_all(text_.substr(0, row.front().begin), "\r\n", "\n");
  const auto ends_line = [](char letter) { return letter == '\n' || letter == '\r'; };
  return Error(
      plain_text(fmt::format("{}:{}: {}", display_path(file_),
                             std::count_if(before.begin(), before.end(), ends_line) + 1, message)));
}

}  // namespace lab
