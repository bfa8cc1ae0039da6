// Turns text into GPT-2's tokens, and tokens back into text.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include "merges.hpp"
#include "vocabulary.hpp"

// Every failure is a std::runtime_error of one line.
class Tokenizer {
 public:
  // Reads vocab.json and merges.txt.
  explicit Tokenizer(const std::filesystem::path& folder);

  // The text must be UTF-8. A literal <|endoftext|> becomes that one token.
  std::vector<int> encode(std::string_view text) const;

  // Raw bytes: one character may be spread over several tokens.
  std::string decode(int token) const;

  int end_of_text() const { return vocabulary_.end_of_text; }
  std::size_t size() const { return vocabulary_.bytes_of_token.size(); }

 private:
  std::vector<int> encode_word(std::string_view word) const;

  std::filesystem::path vocabulary_file_;
  files::Vocabulary vocabulary_;
  files::Merges merges_;
};
