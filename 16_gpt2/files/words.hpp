// The first step of tokenizing. No token reaches from one word into the next.
#pragma once

#include <string_view>
#include <vector>

namespace files {

// Throws a std::runtime_error that names the first byte that is not UTF-8.
void require_utf8(std::string_view prompt);

// "It's 42!" gives "It", "'s", " 42" and "!". The text must be UTF-8.
std::vector<std::string_view> split_into_words(std::string_view text);

}  // namespace files
