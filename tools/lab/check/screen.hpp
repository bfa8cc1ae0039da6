// The whole terminal, with keys read one at a time.
#pragma once

#include <termios.h>

#include <chrono>
#include <optional>
#include <string>

#include "markup/wrap.hpp"
#include "support/interrupt.hpp"

namespace lab {

// Any other key has the value of its character.
enum class Key { up = 256, down, left, right, page_up, page_down, home, end };

// However it ends, and while Ctrl-Z has it stopped, the terminal is as it was before.
class Screen {
 public:
  // Whether there is a terminal for both input and output, and this is its foreground job.
  static bool is_available();

  Screen();
  Screen(const Screen&) = delete;
  Screen& operator=(const Screen&) = delete;
  ~Screen();

  // One line for each row, none wider than the terminal.
  void draw(const Lines& rows);

  // Nothing, if no key comes in that time. Throws Interrupted after Ctrl-C.
  std::optional<Key> read_key(std::chrono::milliseconds patience);

 private:
  void take_over();
  void hand_back();
  std::optional<Key> take_typed_key();

  DeferInterrupts deferred_;  // so that a signal runs the destructor
  termios original_{};
  std::string shown_;
  std::string typed_;
};

}  // namespace lab
