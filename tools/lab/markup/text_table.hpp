// A table of words, for a terminal of any width.
#pragma once

#include "markup/wrap.hpp"

namespace lab {

struct TextCell {
  std::string text;
  bool is_set_right = false;
};

// Rows of one length, of which the first holds the headings.
using TextTable = std::vector<std::vector<TextCell>>;

// In columns, which wrap if they must. Where even their longest words do not fit side by side,
// each row becomes a paragraph of "heading: cell" lines.
Lines lay_out(const TextTable& table, std::size_t width);

}  // namespace lab
