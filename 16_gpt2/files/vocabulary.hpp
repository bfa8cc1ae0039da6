// vocab.json, which gives each token its number.
#pragma once

#include <array>
#include <string>
#include <unordered_map>
#include <vector>

#include "input.hpp"

namespace files {

// The files spell each byte as a character that can be seen: " the" is "Ġthe".
struct Vocabulary {
  std::unordered_map<std::string, int> token_of_spelling;
  std::array<int, 256> token_of_byte;
  std::vector<std::string> bytes_of_token;
  int end_of_text;
};

Vocabulary read_vocabulary(const Path& file);

}  // namespace files
