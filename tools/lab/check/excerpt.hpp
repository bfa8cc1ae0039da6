// Makes what a compiler or an answer printed fit to show: short, and with no control characters.
#pragma once

#include <string>

namespace lab {

std::string first_lines(const std::string& text);
std::string last_lines(const std::string& text);

}  // namespace lab
