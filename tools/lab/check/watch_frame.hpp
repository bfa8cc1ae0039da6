// The layout of watch's screen: a title, a page that scrolls, and the progress and keys below.
#pragma once

#include <optional>
#include <string>

#include "check/screen.hpp"
#include "support/terminal.hpp"

namespace lab {

struct WatchContent {
  std::string title;
  Lines page;                              // a line wider than the screen scrolls sideways
  std::optional<std::size_t> chosen_line;  // stays in sight
  std::string status;
  std::size_t solved = 0;
  std::size_t exercises = 0;
  std::string keys;
};

class WatchFrame {
 public:
  Lines rows(const WatchContent& content, TerminalSize size);

  // Does nothing for a key that does not scroll.
  void scroll(Key key);
  void rewind() { top_ = left_ = 0; }

 private:
  void keep_in_bounds(const WatchContent& content, std::size_t widest, std::size_t width);

  std::size_t top_ = 0;
  std::size_t left_ = 0;
  std::size_t page_height_ = 1;
};

}  // namespace lab
