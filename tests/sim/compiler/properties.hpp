// What the property tests and the fuzzer ask of the rewriter's input and output.
#pragma once

#include <algorithm>
#include <cstdint>
#include <string_view>
#include <vector>

#include "compiler/source.hpp"

namespace cudasim::compiler {

inline auto line_count(std::string_view text) { return std::count(text.begin(), text.end(), '\n'); }

// The line of each word `landmark`.
inline std::vector<std::uint32_t> landmark_lines(std::string_view text) {
  const Source source(text);
  std::vector<std::uint32_t> lines;
  for (std::size_t i = 0; i < source.size(); ++i) {
    if (source[i].is("landmark")) lines.push_back(source[i].position.line);
  }
  std::sort(lines.begin(), lines.end());
  return lines;
}

inline bool has_cuda(const Source& source) {
  for (std::size_t i = 0; i < source.size(); ++i) {
    const bool is_qualifier = starts_with(source[i].text, "__") &&
                              ends_with(source[i].text, "__") && !source[i].is("__attribute__");
    if (is_qualifier || (source[i].is("<<") && source[i + 1].is("<"))) return true;
  }
  return !source.directives().empty();
}

}  // namespace cudasim::compiler
