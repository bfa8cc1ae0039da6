#include "check/watch_frame.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <limits>

namespace lab {
namespace {

std::size_t less_by(std::size_t value, std::size_t amount) {
  return value - std::min(value, amount);
}

std::string progress_line(const WatchContent& content, std::size_t width) {
  constexpr std::size_t longest_bar = 60;
  const std::string count = fmt::format(" {}/{} solved", content.solved, content.exercises);
  const std::size_t cells = std::min(less_by(width, count.size() + 2), longest_bar);
  // The first exercise earns a cell, and only the last fills the bar.
  const std::size_t share = cells * content.solved / content.exercises;
  const std::size_t filled = std::min(cells, content.solved > 0 && share == 0 ? 1 : share);
  return fmt::format("[{}{}]{}", styled(std::string(filled, '#'), Style::green),
                     styled(std::string(cells - filled, '-'), Style::dim), count);
}

std::string rule_line(const std::string& note, std::size_t width) {
  const std::string start = note.empty() ? "" : "-- " + note + " ";
  return styled(start + std::string(less_by(width, width_of(start)), '-'), Style::dim);
}

}  // namespace

Lines WatchFrame::rows(const WatchContent& content, TerminalSize size) {
  Lines foot = wrap(content.status, size.width);
  foot.push_back(progress_line(content, size.width));
  append(foot, wrap(content.keys, size.width));
  constexpr std::size_t title_and_rules = 3;
  page_height_ = std::max<std::size_t>(less_by(size.height, foot.size() + title_and_rules), 1);

  std::size_t widest = 0;
  for (const std::string& line : content.page) widest = std::max(widest, width_of(line));
  keep_in_bounds(content, widest, size.width);

  const std::size_t below = less_by(content.page.size(), top_ + page_height_);
  std::string more = below > 0 ? fmt::format("↓ {} more", below) : "";
  if (widest > size.width) more += below > 0 ? ", ← → wider" : "← → wider";

  Lines lines = {content.title,
                 rule_line(top_ > 0 ? fmt::format("↑ {} more", top_) : "", size.width)};
  for (std::size_t at = top_; at < top_ + page_height_; ++at) {
    lines.push_back(at < content.page.size() ? columns_from(content.page[at], left_, size.width)
                                             : "");
  }
  lines.push_back(rule_line(more, size.width));
  append(lines, foot);
  lines.resize(size.height);
  for (std::string& line : lines) line = columns_from(line, 0, size.width);
  return lines;
}

void WatchFrame::keep_in_bounds(const WatchContent& content, std::size_t widest,
                                std::size_t width) {
  if (const auto chosen = content.chosen_line) {
    // With the line above it, which may be its heading.
    top_ = std::max(std::min(top_, less_by(*chosen, 1)), less_by(*chosen + 1, page_height_));
  }
  top_ = std::min(top_, less_by(content.page.size(), page_height_));
  left_ = std::min(left_, less_by(widest, width));
}

void WatchFrame::scroll(Key key) {
  constexpr std::size_t side_step = 8;
  constexpr std::size_t past_any_end = std::numeric_limits<int>::max();
  // clang-format off
  switch (key) {
    case Key::up:        top_ = less_by(top_, 1);            break;
    case Key::down:      top_ += 1;                          break;
    case Key::page_up:   top_ = less_by(top_, page_height_); break;
    case Key::page_down: top_ += page_height_;               break;
    case Key::home:      top_ = 0;                           break;
    case Key::end:       top_ = past_any_end;                break;
    case Key::left:      left_ = less_by(left_, side_step);  break;
    case Key::right:     left_ += side_step;                 break;
  }
  // clang-format on
}

}  // namespace lab
