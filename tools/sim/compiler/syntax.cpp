#include "syntax.hpp"

namespace cudasim::compiler {
namespace {

bool ends_statement(const Token& token) { return token.kind == TokenKind::none || token.is(";"); }

bool is_name(const Token& token) { return token.is_word() && !leads_expression(token); }

// The index of the `<` that matches the `>` at `close`.
std::optional<std::size_t> start_of_template_arguments(const Source& source, std::size_t close) {
  int depth = 0;
  for (std::size_t i = close; !ends_statement(source[i]) && !source[i].opens();
       i = source.before(i)) {
    if (source[i].is(">")) ++depth;
    if (source[i].is("<") && --depth == 0) return i;
  }
  return std::nullopt;
}

// Whether a parenthesis or subscript after the token at `index` applies to what ends there.
bool ends_operand(const Source& source, std::size_t index) {
  const Token& token = source[index];
  if (token.is(")"))
    return !leads_expression(source[source.before(index)]) ||
           source[source.before(index)].is("return");
  if (token.is(">")) return start_of_template_arguments(source, index).has_value();
  return is_name(token) || token.is("]");
}

// The first token of `name<arguments>` or of a bracketed group, given its last.
std::optional<std::size_t> start_of_component(const Source& source, std::size_t last) {
  if (source[last].is_any({")", "]"})) return source[last].partner;
  if (source[last].is(">")) {
    const auto open = start_of_template_arguments(source, last);
    if (!open) return std::nullopt;
    last = *open - 1;
  }
  if (!is_name(source[last])) return std::nullopt;
  return source[last - 1].is("template") ? last - 1 : last;
}

Declarator read_operator(const Source& source, std::size_t word) {
  const std::size_t from = word + (source[word + 1].is("(") ? 3 : 1);  // operator()(...)
  const std::size_t open = find_outside_brackets(source, {from, source.size()}, {"(", ";"});
  return {word, source[open].is("(") ? std::optional(open) : std::nullopt};
}

bool is_class_key(const Token& token) { return token.is_any({"struct", "class", "union", "enum"}); }

}  // namespace

bool is_attribute(const Token& token) {
  return token.is_any({"__attribute__", "alignas", "__launch_bounds__", "decltype", "__decltype",
                       "typeof", "__typeof__", "noexcept", "static_assert"});
}

bool leads_expression(const Token& token) {
  return token.is_any(
      {"return", "else", "do", "if", "constexpr", "while", "for", "switch", "case", "throw"});
}

std::size_t after_template_arguments(const Source& source, std::size_t open) {
  int depth = 0;
  for (std::size_t i = open; !ends_statement(source[i]) && !source[i].closes();
       i = source.after(i)) {
    if (source[i].is("<")) ++depth;
    if (source[i].is(">") && --depth == 0) return i + 1;
  }
  return open + 1;
}

std::size_t find_outside_brackets(const Source& source, Range range,
                                  std::initializer_list<std::string_view> texts) {
  for (std::size_t i = range.begin; i < range.end; i = source.after(i)) {
    if (source[i].is_any(texts)) return i;
  }
  return range.end;
}

std::vector<Range> split_list(const Source& source, Range list) {
  std::vector<Range> items;
  std::size_t begin = list.begin;
  for (std::size_t i = begin; i < list.end;) {
    if (source[i].is(",")) {
      items.push_back({begin, i});
      begin = i + 1;
    }
    i = source[i].is("<") ? after_template_arguments(source, i) : source.after(i);
  }
  if (begin < list.end) items.push_back({begin, list.end});
  return items;
}

std::optional<std::size_t> start_of_postfix_expression(const Source& source, std::size_t last) {
  while (const auto first = start_of_component(source, last)) {
    const std::size_t previous = *first - 1;
    if (source[previous].is_any({".", "->"})) {
      last = previous - 1;
    } else if (source[previous].is("::")) {
      if (!is_name(source[previous - 1]) && !source[previous - 1].is(">")) return previous;
      last = previous - 1;
    } else if (source[*first].opens() && ends_operand(source, previous)) {
      last = previous;
    } else {
      return first;
    }
  }
  return std::nullopt;
}

std::size_t end_of_postfix_expression(const Source& source, std::size_t first) {
  if (!source[first].is_word()) return first;
  std::size_t end = first + 1;
  while (source[end].is_any({"(", "[", ".", "->", "::"})) {
    end = source[end].opens() ? source.after(end) : end + 2;
  }
  return end;
}

std::optional<std::size_t> arguments_of_call(const Source& source, std::size_t name) {
  const std::size_t next =
      source[name + 1].is("<") ? after_template_arguments(source, name + 1) : name + 1;
  if (!source[next].is("(") || is_name(source[name - 1])) return std::nullopt;
  return next;
}

std::size_t start_of_declaration(const Source& source, std::size_t index) {
  std::size_t i = index - 1;
  while (!ends_statement(source[i]) && !source[i].opens() && !source[i].is_any({"}", ":"})) {
    i = source.before(i);
  }
  return i + 1;
}

std::optional<Declarator> read_declarator(const Source& source, std::size_t begin) {
  std::optional<std::size_t> name;
  bool in_class_head = false;
  for (std::size_t i = begin;;) {
    const Token& token = source[i];
    const Token& next = source[i + 1];
    if (token.is("operator")) return read_operator(source, i);
    if (is_attribute(token) && next.is("(")) {
      i = source.after(i + 1);
    } else if (token.is("<")) {
      i = after_template_arguments(source, i);
    } else if (token.is("[") && next.is("[")) {
      i = source.after(i);
    } else if (token.is("{") && in_class_head) {
      in_class_head = false;
      name.reset();
      i = source.after(i);
    } else if (token.is_word()) {
      // In `struct S s{...}` the braces hold values, and in `struct S {...} s` members.
      const bool second_name = name && *name + 1 == i && !is_class_key(source[*name]);
      in_class_head = is_class_key(token) || (in_class_head && !second_name);
      name = i++;
    } else if (token.is_any({"*", "&", "&&", "::", "~"}) || token.kind == TokenKind::literal ||
               (token.is("(") && next.is_any({"*", "&"}))) {
      ++i;
    } else if (!name) {
      return std::nullopt;
    } else {
      const bool is_function = token.is("(") && next.kind != TokenKind::number;
      return Declarator{*name, is_function ? std::optional(i) : std::nullopt};
    }
  }
}

}  // namespace cudasim::compiler
