#include "check/watch_pages.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "check/reading.hpp"
#include "profile/table.hpp"
#include "support/terminal.hpp"
#include "support/text.hpp"
#include "support/unicode.hpp"

namespace lab {

Lines hints_page(const Exercise& exercise, std::size_t seen, std::size_t width) {
  Lines lines = wrap(
      seen < exercise.hints.size() ? "Press h again for the next one." : "There are no more hints.",
      width);
  for (std::size_t index = seen; index-- > 0;) {
    lines.emplace_back();
    append(lines, wrap(hint_heading(exercise, index), width));
    append(lines, hint_lines(exercise, index, width));
  }
  return lines;
}

Lines counts_page(const Verdict& verdict, std::size_t width) {
  if (verdict.status == VerdictStatus::compile_error) {
    return wrap("There is no profile until your answer compiles.", width);
  }
  Lines lines;
  for (const std::string& line : split_lines(trim(launches_table(verdict.busiest_launches)))) {
    // Rows of a table, which have gaps between their columns, are scrolled and not wrapped.
    const bool is_row = contains(trim(line), "   ") || starts_with(line, "     ");
    append(lines, is_row || line.empty() ? Lines{line} : wrap(line, width, 2));
  }
  return lines;
}

ListPage list_page(const Desk& desk, const Exercise& chosen, std::size_t width) {
  constexpr std::size_t least_width_for_titles = 60;
  const std::vector<Exercise>& exercises = desk.catalogue.exercises();
  std::size_t longest = 0;
  for (const Exercise& exercise : exercises) longest = std::max(longest, exercise.label().size());

  ListPage page;
  std::string stage;
  for (const Exercise& exercise : exercises) {
    if (exercise.stage != stage) {
      stage = exercise.stage;
      page.lines.push_back(styled(plain_text(stage), Style::bold));
    }
    const bool is_chosen = &exercise == &chosen;
    if (is_chosen) page.chosen_line = page.lines.size();
    const std::string name = plain_text(width < least_width_for_titles
                                            ? exercise.label()
                                            : fmt::format("{:{}}  {}", exercise.label(), longest,
                                                          replace_all(exercise.title, "\n", " ")));
    page.lines.push_back(fmt::format("{} {}  {}", is_chosen ? ">" : " ", desk.state_cell(exercise),
                                     is_chosen ? styled(name, Style::cyan) : name));
  }
  return page;
}

}  // namespace lab
