#include "check/excerpt.hpp"

#include <algorithm>
#include <cctype>
#include <vector>

#include "support/text.hpp"

namespace lab {
namespace {

constexpr std::size_t most_bytes = 16384;
constexpr std::size_t longest_line = 400;

std::vector<std::string> printable_lines(const std::string& text) {
  std::vector<std::string> lines = split_lines(text);
  for (std::string& line : lines) {
    if (line.size() > longest_line) line.replace(longest_line, std::string::npos, " ...");
    std::replace_if(
        line.begin(), line.end(), [](unsigned char c) { return std::iscntrl(c) && c != '\t'; },
        '?');
  }
  return lines;
}

}  // namespace

std::string first_lines(const std::string& text) {
  constexpr std::size_t most_lines = 40;
  std::vector<std::string> lines = printable_lines(text.substr(0, most_bytes));
  if (lines.size() > most_lines) {
    lines.resize(most_lines);
    lines.emplace_back("...");
  }
  return join(lines, "\n");
}

std::string last_lines(const std::string& text) {
  constexpr std::size_t most_lines = 20;
  std::vector<std::string> lines =
      printable_lines(text.substr(text.size() - std::min(text.size(), most_bytes)));
  if (lines.size() > most_lines) {
    lines.erase(lines.begin() + 1, lines.end() - most_lines);
    lines.front() = "...";
  }
  return join(lines, "\n");
}

}  // namespace lab
