#pragma once

#include <string>

namespace lab {

// Students' names and output as valid UTF-8, with no control character but tab and line feed, so
// that they can neither break a report nor command a terminal.
std::string plain_text(const std::string& bytes);

}  // namespace lab
