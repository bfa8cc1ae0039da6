#include "source.hpp"

#include <charconv>

namespace cudasim::compiler {
namespace {

constexpr std::size_t npos = std::string_view::npos;

// Each of these is given text that starts with its kind of token, and returns the token's length.

std::size_t length_through(std::string_view text, std::string_view ending, std::size_t from) {
  const std::size_t found = text.find(ending, from);
  return found == npos ? text.size() : found + ending.size();
}

std::size_t line_length(std::string_view text) { return std::min(text.find('\n'), text.size()); }

std::size_t word_length(std::string_view text) {
  std::size_t length = 0;
  while (length < text.size() && is_word_character(text[length])) ++length;
  return length;
}

std::size_t number_length(std::string_view text) {
  std::size_t length = 1;
  for (; length < text.size(); ++length) {
    const char c = text[length];
    const bool exponent_sign =
        (c == '+' || c == '-') && contains("eEpP", text.substr(length - 1, 1));
    const bool separator = c == '\'' && word_length(text.substr(length + 1, 1)) > 0;
    if (!is_word_character(c) && c != '.' && !exponent_sign && !separator) break;
  }
  return length;
}

// A quotation that is never closed ends with its line.
std::size_t quoted_length(std::string_view text) {
  std::size_t length = 1;
  for (bool escaped = false; length < text.size() && text[length] != '\n'; ++length) {
    if (!escaped && text[length] == text[0]) return length + 1;
    escaped = !escaped && text[length] == '\\';
  }
  return length;
}

std::size_t raw_string_length(std::string_view text) {
  const std::size_t delimiter = text.find('"') + 1;
  const std::size_t content = length_through(text, "(", delimiter);
  const std::string ending =
      ')' + std::string(text.substr(delimiter, content - 1 - delimiter)) + '"';
  return length_through(text, ending, content);
}

std::size_t punctuation_length(std::string_view text) {
  if (starts_with(text, "...")) return 3;
  if (text.size() < 2 || !contains(":><=&|+-", text.substr(1, 1))) return 1;
  const bool pair = is_one_of(text.substr(0, 2), {"::", "->", "<<", "<=", "==", "!=", "&&", "||",
                                                  "++", "--", "+=", "-=", "*=", "/="});
  return pair ? 2 : 1;
}

Token read_token(std::string_view text, const Position& position) {
  const auto token = [&](TokenKind kind, std::size_t length) {
    return Token{text.substr(0, length), position, kind};
  };
  if (is_digit(text[0])) return token(TokenKind::number, number_length(text));
  if (text[0] == '"' || text[0] == '\'') return token(TokenKind::literal, quoted_length(text));
  const std::size_t word = word_length(text);
  if (word == 0) return token(TokenKind::punctuation, punctuation_length(text));
  const bool raw = word < text.size() && text[word] == '"' &&
                   is_one_of(text.substr(0, word), {"R", "LR", "uR", "UR", "u8R"});
  return raw ? token(TokenKind::literal, raw_string_length(text)) : token(TokenKind::word, word);
}

// Follows a marker such as `# 12 "file.cu" 2 3`. Returns false for any other directive.
bool follow_line_marker(std::string_view line, Position& position) {
  if (!starts_with(line, "# ")) return false;
  std::uint32_t next_line = 0;
  const auto [end, error] = std::from_chars(line.data() + 2, line.data() + line.size(), next_line);
  const std::string_view after_number = line.substr(end - line.data());
  if (error != std::errc() || !starts_with(after_number, " \"")) return false;
  position.line = next_line - 1;
  const std::string_view name_and_flags = after_number.substr(1);
  const std::size_t length = quoted_length(name_and_flags);
  position.file = name_and_flags.substr(1, length - 2);
  position.in_library = contains(name_and_flags.substr(length), "3");
  return true;
}

bool is_pair(char opener, char closer) {
  return closer == (opener == '(' ? ')' : opener == '[' ? ']' : '}');
}

}  // namespace

std::string Position::path() const {
  std::string result;
  for (std::size_t i = 0; i < file.size(); ++i) {
    const bool is_escaped = file[i] == '\\' && i + 1 < file.size();
    if (is_escaped) ++i;
    if (is_escaped && is_digit(file[i])) {  // Clang writes the bytes of an accented letter in octal
      const std::string_view digits = file.substr(i, 3);
      unsigned byte = 0;
      std::from_chars(digits.data(), digits.data() + digits.size(), byte, 8);
      result += static_cast<char>(byte);
      i += digits.size() - 1;
    } else {
      result += file[i];
    }
  }
  return result;
}

Source::Source(std::string_view text) : text_(text) {
  constexpr std::size_t typical_bytes_per_token = 4;
  tokens_.reserve(text.size() / typical_bytes_per_token);
  Position position;
  bool at_line_start = true;
  while (!text.empty()) {
    std::size_t length = 1;
    if (text[0] == '\n') {
      ++position.line;
      at_line_start = true;
    } else if (text[0] == '#' && at_line_start) {
      length = line_length(text);
      const std::string_view line = text.substr(0, length);
      if (!follow_line_marker(line, position)) directives_.push_back({line, position});
    } else if (static_cast<unsigned char>(text[0]) > ' ') {
      const Token& token = tokens_.emplace_back(read_token(text, position));
      length = token.text.size();
      if (token.kind == TokenKind::literal) {
        position.line += std::count(token.text.begin(), token.text.end(), '\n');
      }
      at_line_start = false;
    }
    text.remove_prefix(length);
  }
  pair_brackets();
}

void Source::pair_brackets() {
  std::vector<std::size_t> open;
  for (std::size_t i = 0; i < tokens_.size(); ++i) {
    Token& token = tokens_[i];
    token.partner = i;
    if (token.opens()) open.push_back(i);
    if (!token.closes()) continue;
    if (open.empty() || !is_pair(tokens_[open.back()].text[0], token.text[0])) {
      balanced_ = false;
      continue;
    }
    token.partner = open.back();
    tokens_[open.back()].partner = i;
    open.pop_back();
  }
  balanced_ = balanced_ && open.empty();
}

std::string Source::spell(Range range) const {
  std::string result;
  const char* previous_end = nullptr;
  for (std::size_t i = range.begin; i < range.end; ++i) {
    const std::string_view text = (*this)[i].text;
    if (i > range.begin && text.data() != previous_end) result += ' ';
    result += text;
    previous_end = text.data() + text.size();
  }
  std::replace(result.begin(), result.end(), '\n', ' ');  // raw strings may hold line breaks
  return result;
}

}  // namespace cudasim::compiler
