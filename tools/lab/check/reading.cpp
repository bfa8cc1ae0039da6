#include "check/reading.hpp"

#include <fmt/format.h>

#include "course/source_text.hpp"
#include "markup/typeset.hpp"
#include "support/terminal.hpp"
#include "support/text.hpp"
#include "support/unicode.hpp"

namespace lab {
namespace {

// Hints name __shared__ and *count without backticks, so there these two signs are not emphasis.
// Characters of private use stand in for them while the hint is read.
constexpr std::string_view hidden_star = "\uE000";
constexpr std::string_view hidden_underscore = "\uE001";

std::string hide_signs(const std::string& text) {
  return replace_all(replace_all(text, "*", hidden_star), "_", hidden_underscore);
}

void restore_signs(MarkdownNode& node) {
  for (std::string* text : {&node.text, &node.target}) {
    *text = replace_all(replace_all(*text, hidden_star, "*"), hidden_underscore, "_");
  }
  for (MarkdownNode& child : node.children) restore_signs(child);
}

}  // namespace

Lines task_lines(const Exercise& exercise, std::size_t width) {
  return typeset(read_markdown(read_text(exercise.task())), width, exercise.folder);
}

std::string hint_heading(const Exercise& exercise, std::size_t index) {
  return styled(fmt::format("Hint {} of {} for {}", index + 1, exercise.hints.size(),
                            plain_text(exercise.label())),
                Style::bold);
}

Lines hint_lines(const Exercise& exercise, std::size_t index, std::size_t width) {
  MarkdownNode hint = read_markdown(hide_signs(exercise.hints.at(index)));
  restore_signs(hint);
  return typeset(hint, width, exercise.folder);
}

}  // namespace lab
