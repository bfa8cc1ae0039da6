// Changes to a text, collected first and applied together.
#pragma once

#include <cstddef>
#include <map>
#include <string>
#include <string_view>

#include "source.hpp"

namespace cudasim::compiler {

// Edits touch single tokens and leave the space between them alone, so line numbers never move.
class Edits {
 public:
  explicit Edits(const Source& source) : source_(source) {}

  // Of two insertions at one place, the later lies farther from the token.
  void insert_before(std::size_t token, const std::string& text);
  void insert_after(std::size_t token, const std::string& text);
  void replace(std::size_t token, const std::string& text);

  // Erased text leaves spaces, which keeps the compiler's columns right.
  void erase(Range tokens);
  void erase(std::size_t token) { erase(Range{token, token + 1}); }
  void erase(const Directive& directive);

  std::string apply() const;

 private:
  struct Edit {
    std::size_t length;
    std::string before;
    std::string text;
    std::string after;
  };

  Edit& edit_of(std::string_view piece);
  void blank(std::string_view piece);

  const Source& source_;
  std::map<std::size_t, Edit> edits_;  // by offset in the text
};

}  // namespace cudasim::compiler
