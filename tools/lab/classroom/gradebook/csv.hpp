// CSV cells with their place in the text, so that one cell can change and every other byte stay.
#pragma once

#include <cstddef>
#include <string>
#include <vector>

namespace lab {

struct Cell {
  std::string value;      // for comparing: without quotation marks and outer spaces
  std::size_t begin = 0;  // the bytes that it takes in the text, quotation marks included
  std::size_t end = 0;
};

using Row = std::vector<Cell>;

struct Table {
  char separator = ',';
  std::vector<Row> rows;  // without the empty ones
};

// The separator is the commonest of comma, semicolon, tab and bar. Throws on a stray quotation
// mark, which would otherwise swallow the rows after it.
Table parse_csv(const std::string& text);

std::string csv_quoted(const std::string& text);

// `text` as one cell, whatever the separator, that a spreadsheet does not take for a formula.
std::string csv_text(std::string text);

}  // namespace lab
