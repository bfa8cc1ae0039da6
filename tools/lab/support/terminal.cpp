#include "support/terminal.hpp"

#include <fmt/format.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include <algorithm>
#include <utility>

#include "support/environment.hpp"
#include "support/unicode.hpp"

namespace lab {
namespace {

constexpr std::string_view erase_line = "\r\033[K";

}  // namespace

TerminalSize terminal_size(std::FILE* stream) {
  winsize size{};
  if (ioctl(fileno(stream), TIOCGWINSZ, &size) != 0 || size.ws_col == 0) return {};
  return {size.ws_col, size.ws_row > 0 ? size.ws_row : TerminalSize().height};
}

bool is_terminal(std::FILE* stream) {
  return isatty(fileno(stream)) != 0 && environment_variable("TERM") != "dumb";
}

bool wants_colour(std::FILE* stream) {
  return is_terminal(stream) && !environment_variable("NO_COLOR");
}

std::string styled(std::string_view text, Style style, std::FILE* stream) {
  if (!wants_colour(stream)) return std::string(text);
  return fmt::format("\033[{}m{}\033[0m", static_cast<int>(style), text);
}

void print_note(std::string_view text) {
  fmt::print(stderr, "{}\n", styled(text, Style::dim, stderr));
}

void print_error(std::string_view text) {
  fmt::print(stderr, "{} {}\n", styled("error:", Style::red, stderr), plain_text(text));
}

ProgressBar::ProgressBar(std::string title, std::size_t total)
    : title_(std::move(title)), total_(total) {
  draw("");
}

ProgressBar::~ProgressBar() {
  if (is_terminal(stderr)) std::fwrite(erase_line.data(), 1, erase_line.size(), stderr);
}

void ProgressBar::advance(std::string_view detail) {
  const std::lock_guard lock(mutex_);
  ++done_;
  draw(detail);
}

void ProgressBar::set(std::size_t done, std::size_t total) {
  const std::lock_guard lock(mutex_);
  done_ = done;
  total_ = total;
  draw("");
}

void ProgressBar::draw(std::string_view detail) const {
  if (!is_terminal(stderr)) return;
  constexpr std::size_t cells = 24;
  const std::size_t filled = total_ == 0 ? 0 : cells * std::min(done_, total_) / total_;
  const std::string line = fmt::format("{} [{:<{}}] {}/{} {}", title_, std::string(filled, '#'),
                                       cells, done_, total_, detail);
  fmt::print(stderr, "{}{:.{}}", erase_line, line, terminal_size(stderr).width - 1);
}

}  // namespace lab
