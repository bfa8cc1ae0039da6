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
  const auto row = [&](const Exercise& exercise) {
    const bool is_chosen = &exercise == &chosen;
    const std::string name = width < least_width_for_titles ? plain_text(exercise.label())
                                                            : desk.label_and_title(exercise);
    return fmt::format("{} {}  {}", is_chosen ? ">" : " ", desk.state_cell(exercise),
                       is_chosen ? styled(name, Style::cyan) : name);
  };
  ListPage page{desk.rows_by_stage(row)};
  page.chosen_line =
      std::find(page.lines.begin(), page.lines.end(), row(chosen)) - page.lines.begin();
  return page;
}

}  // namespace lab
