#include "markup/text_table.hpp"

#include <algorithm>
#include <numeric>
#include <optional>

#include "support/terminal.hpp"
#include "support/text.hpp"

namespace lab {
namespace {

using Widths = std::vector<std::size_t>;

constexpr std::size_t column_gap = 2;

std::size_t longest_word(const std::string& text) {
  std::size_t longest = 0;
  for (const std::string& word : split_lines(replace_all(text, " ", "\n"))) {
    longest = std::max(longest, width_of(word));
  }
  return longest;
}

// Each column starts at its longest word, and the room that is left is dealt out in turn.
std::optional<Widths> column_widths(const TextTable& table, std::size_t width) {
  const std::size_t count = table.front().size();
  Widths widths(count, 1);
  Widths wanted(count, 1);
  for (const auto& row : table) {
    for (std::size_t i = 0; i < count; ++i) {
      widths[i] = std::max(widths[i], longest_word(row[i].text));
      wanted[i] = std::max(wanted[i], width_of(row[i].text));
    }
  }
  std::size_t used = std::accumulate(widths.begin(), widths.end(), column_gap * (count - 1));
  if (used > width) return std::nullopt;
  for (std::size_t i = 0; used < width && widths != wanted; i = (i + 1) % count) {
    if (widths[i] == wanted[i]) continue;
    ++widths[i];
    ++used;
  }
  return widths;
}

Lines side_by_side(const std::vector<TextCell>& row, const Widths& widths) {
  Lines lines(1);
  std::size_t left = 0;
  for (std::size_t i = 0; i < row.size(); left += widths[i++] + column_gap) {
    const Lines cell = wrap(row[i].text, widths[i]);
    lines.resize(std::max(lines.size(), cell.size()));
    for (std::size_t at = 0; at < cell.size(); ++at) {
      const std::size_t start = left + (row[i].is_set_right ? widths[i] - width_of(cell[at]) : 0);
      lines[at] += std::string(start - width_of(lines[at]), ' ') + cell[at];
    }
  }
  return lines;
}

Lines as_paragraphs(const TextTable& table, std::size_t width) {
  Lines lines;
  for (std::size_t row = 1; row < table.size(); ++row) {
    if (row > 1) lines.emplace_back();
    for (std::size_t i = 0; i < table[row].size(); ++i) {
      const std::string& heading = table.front()[i].text;
      append(lines, wrap((heading.empty() ? "" : heading + ": ") + table[row][i].text, width, 2));
    }
  }
  return lines;
}

}  // namespace

Lines lay_out(const TextTable& table, std::size_t width) {
  if (table.empty() || table.front().empty()) return {};
  const std::optional<Widths> widths = column_widths(table, width);
  if (!widths) return as_paragraphs(table, width);

  std::vector<TextCell> rule;
  for (const std::size_t dashes : *widths) {
    rule.push_back({styled(std::string(dashes, '-'), Style::dim)});
  }
  Lines lines = side_by_side(table.front(), *widths);
  append(lines, side_by_side(rule, *widths));
  for (std::size_t row = 1; row < table.size(); ++row) {
    append(lines, side_by_side(table[row], *widths));
  }
  return lines;
}

}  // namespace lab
