#include "vocabulary.hpp"

#include "json.hpp"

namespace files {
namespace {

// Each byte's character, in UTF-8. A byte that can be seen in Latin-1 stands for itself, and the
// others take the code points from 256 on.
std::unordered_map<std::string, unsigned char> make_alphabet() {
  std::unordered_map<std::string, unsigned char> alphabet;
  int next_spare = 256;
  for (int byte = 0; byte < 256; ++byte) {
    const bool visible = (byte > ' ' && byte < 0x7F) || (byte > 0xA0 && byte != 0xAD);
    const int point = visible ? byte : next_spare++;
    const std::string character =
        point < 0x80 ? std::string{char(point)}
                     : std::string{char(0xC0 | point >> 6), char(0x80 | (point & 0x3F))};
    alphabet[character] = byte;
  }
  return alphabet;
}

const auto& alphabet() {
  static const auto characters = make_alphabet();
  return characters;
}

std::string bytes_of(const Path& file, const std::string& spelling) {
  std::string bytes;
  for (std::size_t i = 0; i < spelling.size();) {
    const std::size_t length = (spelling[i] & 0x80) != 0 ? 2 : 1;
    const auto found = alphabet().find(spelling.substr(i, length));
    if (found == alphabet().end()) {
      reject(file, "the token " + quote(spelling) + " is not spelt as GPT-2's are");
    }
    bytes += found->second;
    i += length;
  }
  return bytes;
}

}  // namespace

Vocabulary read_vocabulary(const Path& file) {
  const Json json = parse_object(file, read_text(file));
  Vocabulary vocabulary{};
  vocabulary.bytes_of_token.resize(json.size());
  for (const auto& [spelling, number] : json.items()) {
    if (spelling.empty()) reject(file, "has an empty token");
    if (!number.is_number_unsigned() || number.get<std::size_t>() >= json.size()) {
      reject(file, "the token " + quote(spelling) + " has " + show(number) +
                       " for its number, not one from 0 to " + std::to_string(json.size() - 1));
    }
    const int token = number.get<int>();
    std::string& bytes = vocabulary.bytes_of_token[token];
    if (!bytes.empty()) reject(file, "two tokens have the number " + std::to_string(token));
    bytes = bytes_of(file, spelling);
    vocabulary.token_of_spelling[spelling] = token;
  }

  const auto require = [&](const std::string& spelling) {
    const auto found = vocabulary.token_of_spelling.find(spelling);
    if (found == vocabulary.token_of_spelling.end()) {
      reject(file, "has no token " + quote(spelling) + ", so it is not GPT-2's vocabulary");
    }
    return found->second;
  };
  vocabulary.end_of_text = require("<|endoftext|>");
  for (const auto& [character, byte] : alphabet()) {
    vocabulary.token_of_byte[byte] = require(character);
  }
  return vocabulary;
}

}  // namespace files
