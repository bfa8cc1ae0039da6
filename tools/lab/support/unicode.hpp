// UTF-8, as far as terminals and reports need it.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>

namespace lab {

struct Character {
  char32_t code = 0;
  std::size_t bytes = 0;
};

// The text must not be empty. A byte that is not UTF-8 counts as one replacement character.
Character first_character(std::string_view text);

// How many of a terminal's columns it takes: none for an accent, two for a Chinese character.
std::size_t columns_of(char32_t code);

// Anybody's text as valid UTF-8, with no control character but tab and line feed, so that it can
// neither break a report nor command a terminal.
std::string plain_text(std::string_view bytes);

}  // namespace lab
