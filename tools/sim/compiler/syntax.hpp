// As much of C++'s grammar as can be read from tokens without knowing what names mean.
#pragma once

#include <cstddef>
#include <optional>
#include <vector>

#include "source.hpp"

namespace cudasim::compiler {

// Whether the token is a word that takes a parenthesis and declares nothing, such as `alignas`.
bool is_attribute(const Token& token);

// Whether the token is a word that an expression may follow, such as `return`.
bool leads_expression(const Token& token);

// The index after the `>` that matches the `<` at `open`, or after the `<` if none does.
std::size_t after_template_arguments(const Source& source, std::size_t open);

// The index of the first of `texts` in `range` outside any brackets, or `range.end`.
std::size_t find_outside_brackets(const Source& source, Range range,
                                  std::initializer_list<std::string_view> texts);

inline bool has(const Source& source, Range range, std::initializer_list<std::string_view> texts) {
  return find_outside_brackets(source, range, texts) != range.end;
}

// Splits a list of declarations or arguments at its commas.
std::vector<Range> split_list(const Source& source, Range list);

// The tokens between the bracket at `open` and its partner.
inline Range inside(const Source& source, std::size_t open) {
  return {open + 1, source[open].partner};
}

// The first token of the name, call, subscript or member access that ends at `last`.
std::optional<std::size_t> start_of_postfix_expression(const Source& source, std::size_t last);

// The index after the name, call, subscript or member access that starts at `first`.
std::size_t end_of_postfix_expression(const Source& source, std::size_t first);

// The parenthesis of `f(x)` or `f<T>(x)`, given `f`. Nothing for `&f` or `Type f(x)`.
std::optional<std::size_t> arguments_of_call(const Source& source, std::size_t name);

// The first token of the declaration that the token at `index` is part of.
std::size_t start_of_declaration(const Source& source, std::size_t index);

struct Declarator {
  std::size_t name;                       // for an operator, the word `operator`
  std::optional<std::size_t> parameters;  // a function's opening parenthesis
};

// The first thing declared from `begin` on, whether that is at its type or after a comma.
std::optional<Declarator> read_declarator(const Source& source, std::size_t begin);

}  // namespace cudasim::compiler
