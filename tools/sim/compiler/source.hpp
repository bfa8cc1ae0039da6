// Preprocessed C++ as tokens that know their original file and line.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "text.hpp"

namespace cudasim::compiler {

struct Position {
  std::string_view file;  // as a line marker spells it, with its escapes
  std::uint32_t line = 1;
  bool in_library = false;  // in a system header, or from one of its macros

  std::string path() const;
  std::string describe() const { return path() + ':' + std::to_string(line); }
};

enum class TokenKind : std::uint8_t { none, word, number, literal, punctuation };

struct Token {
  std::string_view text;
  Position position;
  TokenKind kind = TokenKind::none;
  std::size_t partner = 0;  // of a bracket: the index of the other one

  bool is(std::string_view spelling) const { return text == spelling; }
  bool is_any(std::initializer_list<std::string_view> texts) const {
    return is_one_of(text, texts);
  }
  bool is_word() const { return kind == TokenKind::word; }
  bool opens() const { return is_bracket('(', '[', '{'); }
  bool closes() const { return is_bracket(')', ']', '}'); }

 private:
  bool is_bracket(char round, char square, char curly) const {
    return text.size() == 1 && (text[0] == round || text[0] == square || text[0] == curly);
  }
};

// A line that starts with # and is not a line marker.
struct Directive {
  std::string_view text;
  Position position;
};

// Token indices from `begin` up to, and not including, `end`.
struct Range {
  std::size_t begin = 0;
  std::size_t end = 0;

  bool empty() const { return begin >= end; }
  bool holds(std::size_t index) const { return index >= begin && index < end; }
};

// Refers to the text that it is given. `>` is always a token of its own, as in `A<B<int>>`.
class Source {
 public:
  explicit Source(std::string_view text);

  std::string_view text() const { return text_; }
  const std::vector<Directive>& directives() const { return directives_; }
  std::size_t size() const { return tokens_.size(); }

  // An empty token beyond either end, so that looking around needs no checks.
  const Token& operator[](std::size_t index) const {
    return index < tokens_.size() ? tokens_[index] : nothing_;
  }

  // Where brackets do not pair up, each stray one is its own partner.
  bool is_balanced() const { return balanced_; }

  // The index after this token, or after the whole bracketed group that it opens.
  std::size_t after(std::size_t index) const {
    return ((*this)[index].opens() ? tokens_[index].partner : index) + 1;
  }

  // The index before this token, or before the whole bracketed group that it closes.
  std::size_t before(std::size_t index) const {
    return ((*this)[index].closes() ? tokens_[index].partner : index) - 1;
  }

  // The tokens as one line.
  std::string spell(Range range) const;

 private:
  void pair_brackets();

  std::string_view text_;
  std::vector<Token> tokens_;
  std::vector<Directive> directives_;
  Token nothing_;
  bool balanced_ = true;
};

}  // namespace cudasim::compiler
