#include "tokenizer.hpp"

#include "words.hpp"

Tokenizer::Tokenizer(const std::filesystem::path& folder)
    : vocabulary_file_(folder / "vocab.json"),
      vocabulary_(files::read_vocabulary(vocabulary_file_)),
      merges_(folder / "merges.txt", vocabulary_) {}

std::vector<int> Tokenizer::encode(std::string_view text) const {
  files::require_utf8(text);
  const std::string marker = decode(end_of_text());
  std::vector<int> tokens;
  while (true) {
    const std::size_t end = text.find(marker);
    for (const std::string_view word : files::split_into_words(text.substr(0, end))) {
      for (const int token : encode_word(word)) tokens.push_back(token);
    }
    if (end == std::string_view::npos) return tokens;
    tokens.push_back(end_of_text());
    text.remove_prefix(end + marker.size());
  }
}

std::vector<int> Tokenizer::encode_word(std::string_view word) const {
  std::vector<int> tokens;
  for (const unsigned char byte : word) tokens.push_back(vocabulary_.token_of_byte[byte]);
  return merges_.apply(std::move(tokens));
}

std::string Tokenizer::decode(int token) const {
  if (token < 0 || static_cast<std::size_t>(token) >= size()) {
    files::reject(vocabulary_file_, "has no token with the number " + std::to_string(token));
  }
  return vocabulary_.bytes_of_token[token];
}
