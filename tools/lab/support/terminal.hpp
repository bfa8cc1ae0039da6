// Colour and progress, which appear only on a terminal. NO_COLOR is honoured.
#pragma once

#include <cstddef>
#include <cstdio>
#include <mutex>
#include <string>
#include <string_view>

namespace lab {

// The values are the terminal's own codes.
enum class Style { bold = 1, dim = 2, italic = 3, red = 31, green = 32, yellow = 33, cyan = 36 };

struct TerminalSize {
  std::size_t width = 80;
  std::size_t height = 24;
};

// The default, if the terminal does not say.
TerminalSize terminal_size(std::FILE* stream);

bool is_terminal(std::FILE* stream);
bool wants_colour(std::FILE* stream);

// The text in that style, if the stream that it is meant for shows colour.
std::string styled(std::string_view text, Style style, std::FILE* stream = stdout);

// One line each, on standard error.
void print_note(std::string_view text);
void print_error(std::string_view text);

// One line on standard error that is redrawn in place and erased at the end.
// Several threads may share it.
class ProgressBar {
 public:
  ProgressBar(std::string title, std::size_t total);
  ~ProgressBar();

  // Counts one more step as done. `detail` is shown after the bar.
  void advance(std::string_view detail = {});
  void set(std::size_t done, std::size_t total);

 private:
  void draw(std::string_view detail) const;

  std::mutex mutex_;
  std::string title_;
  std::size_t done_ = 0;
  std::size_t total_;
};

}  // namespace lab
