#include "check/screen.hpp"

#include <fmt/format.h>
#include <poll.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <cstdio>
#include <map>

#include "support/error.hpp"
#include "support/terminal.hpp"
#include "support/text.hpp"

namespace lab {
namespace {

// The second screen, which leaves the shell's as it is, with no cursor.
constexpr std::string_view enter_screen = "\033[?1049h\033[?25l";
constexpr std::string_view leave_screen = "\033[?25h\033[?1049l";

void send_to_terminal(std::string_view codes) {
  std::fwrite(codes.data(), 1, codes.size(), stdout);
  std::fflush(stdout);
}

bool reads_single_keys() {
  termios now{};
  return tcgetattr(STDIN_FILENO, &now) != 0 || (now.c_lflag & ICANON) == 0;
}

// `code` is what follows "ESC [" or "ESC O".
std::optional<Key> key_with_code(const std::string& code) {
  static const std::map<std::string, Key> keys = {
      {"A", Key::up},       {"B", Key::down},       {"C", Key::right}, {"D", Key::left},
      {"5~", Key::page_up}, {"6~", Key::page_down}, {"H", Key::home},  {"1~", Key::home},
      {"F", Key::end},      {"4~", Key::end}};
  const auto found = keys.find(code);
  return found == keys.end() ? std::nullopt : std::optional(found->second);
}

}  // namespace

bool Screen::is_available() {
  return is_terminal(stdout) && is_terminal(stdin) && tcgetpgrp(STDIN_FILENO) == getpgrp();
}

Screen::Screen() {
  if (tcgetattr(STDIN_FILENO, &original_) != 0) throw system_failure("cannot use the terminal");
  take_over();
}

Screen::~Screen() { hand_back(); }

void Screen::take_over() {
  termios keys = original_;
  keys.c_lflag &= ~static_cast<tcflag_t>(ICANON | ECHO);
  keys.c_iflag &= ~static_cast<tcflag_t>(IXON);  // Ctrl-S in the wrong window would freeze it
  keys.c_cc[VMIN] = 1;
  keys.c_cc[VTIME] = 0;
  // As signals, Ctrl-Z and Ctrl-\ would give us no chance to hand the terminal back.
  keys.c_cc[VSUSP] = _POSIX_VDISABLE;
  keys.c_cc[VQUIT] = _POSIX_VDISABLE;
  tcsetattr(STDIN_FILENO, TCSADRAIN, &keys);
  send_to_terminal(enter_screen);
  shown_.clear();
}

void Screen::hand_back() {
  send_to_terminal(leave_screen);
  tcsetattr(STDIN_FILENO, TCSADRAIN, &original_);
}

void Screen::draw(const Lines& rows) {
  std::string codes;
  for (std::size_t row = 0; row < rows.size(); ++row) {
    codes += fmt::format("\033[{};1H\033[2K{}", row + 1, rows[row]);
  }
  // Drawing the same again would flicker, and drop what the mouse has selected.
  if (codes != shown_) send_to_terminal(codes);
  shown_ = std::move(codes);
}

std::optional<Key> Screen::read_key(std::chrono::milliseconds patience) {
  throw_if_interrupted();
  if (!reads_single_keys()) take_over();  // something else stopped us, and the shell had its turn
  if (const auto key = take_typed_key()) return key;

  pollfd input{STDIN_FILENO, POLLIN, 0};
  if (poll(&input, 1, static_cast<int>(patience.count())) <= 0) return std::nullopt;
  std::array<char, 64> bytes{};
  const ssize_t count = read(STDIN_FILENO, bytes.data(), bytes.size());
  if (count <= 0) throw Interrupted{SIGHUP};
  typed_.append(bytes.data(), static_cast<std::size_t>(count));
  return take_typed_key();
}

std::optional<Key> Screen::take_typed_key() {
  if (typed_.empty() || typed_ == "\033") return std::nullopt;
  if (starts_with(typed_, "\033[") || starts_with(typed_, "\033O")) {
    const std::size_t last = typed_.find_first_not_of("0123456789;", 2);
    if (last == std::string::npos) return std::nullopt;  // the rest is on its way
    const std::string code = typed_.substr(2, last - 1);
    typed_.erase(0, last + 1);
    return key_with_code(code);
  }
  const auto character = static_cast<unsigned char>(typed_.front());
  typed_.erase(0, 1);
  if (character != original_.c_cc[VSUSP] || character == _POSIX_VDISABLE) return Key{character};
  hand_back();
  kill(0, SIGTSTP);  // returns after `fg`
  take_over();
  return std::nullopt;
}

}  // namespace lab
