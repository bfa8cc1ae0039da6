#include "unset_locals.hpp"

#include <algorithm>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "syntax.hpp"

namespace cudasim::compiler {
namespace {

// Whether the `{` opens statements, and not a class or an initialiser.
bool opens_block(const Source& source, const Function& function, std::size_t open) {
  return source[open].is("{") &&
         (open == function.body.begin || source[open - 1].is_any({")", ";", "}", "else", "do"}));
}

// With its `else` branches.
std::size_t end_of_statement(const Source& source, std::size_t begin, std::size_t limit) {
  for (std::size_t i = begin; i < limit; i = source.after(i)) {
    if (source[i].is_any({";", "{"}) && !source[source.after(i)].is("else")) return source.after(i);
  }
  return limit;
}

bool is_plain_type(const Source& source, Range specifiers) {
  for (std::size_t i = specifiers.begin; i < specifiers.end; ++i) {
    if (!source[i].is_word() && !source[i].is("::")) return false;
    if (leads_expression(source[i]) || starts_with(source[i].text, "__")) return false;
  }
  return !specifiers.empty() &&
         !has(source, specifiers,
              {"static", "extern", "typedef", "using", "goto", "struct", "class", "union", "enum"});
}

// The names that a statement such as `float a, b = 1, c;` leaves without a value.
std::vector<std::size_t> names_left_unset(const Source& source, Range statement) {
  const auto first = read_declarator(source, statement.begin);
  if (!first || !statement.holds(first->name) ||
      !is_plain_type(source, {statement.begin, first->name})) {
    return {};
  }
  std::vector<std::size_t> names;
  for (const Range item : split_list(source, {first->name, statement.end - 1})) {
    if (item.end == item.begin + 1 && source[item.begin].is_word()) names.push_back(item.begin);
  }
  return names;
}

std::vector<std::size_t> mentions_in(const Source& source, Range range, std::string_view name) {
  std::vector<std::size_t> mentions;
  for (std::size_t i = range.begin; i < range.end; ++i) {
    if (source[i].is(name) && !source[i - 1].is_any({".", "->", "::"})) mentions.push_back(i);
  }
  return mentions;
}

// Any other function might take it by reference, or want only its type.
bool is_surely_read(const Source& source, std::size_t name) {
  const auto is_operator = [&](std::size_t i) { return source[i].is_any({"+", "-", "*", "/"}); };
  if (is_operator(name - 1) || is_operator(name + 1)) return true;
  std::size_t open = name;
  while (open < source.size() && !source[open].is("(")) open = source.before(open);
  return source[open - 1].is_any({"min", "max", "fmin", "fmax", "fminf", "fmaxf", "fma", "fmaf"});
}

// `x += y`, `x++` or `x = max(x, y)` as a statement, given its first `x`.
std::optional<Range> update_at(const Source& source, std::size_t name, std::size_t limit) {
  const bool is_prefixed = source[name - 1].is_any({"++", "--"});
  const Range update{is_prefixed ? name - 1 : name,
                     find_outside_brackets(source, {name, limit}, {";", ",", ")"})};
  if (!source[update.begin - 1].is_any({";", "{", "}", ")", "else", "do"})) return std::nullopt;
  if (is_prefixed || source[name + 1].is_any({"+=", "-=", "*=", "/=", "^=", "|=", "++", "--"}))
    return update;
  // A choice may take the old value only once there is one, and a lambda may have its own `x`.
  for (std::size_t i = name; i < update.end; ++i) {
    if (source[i].is_any({"?", "&&", "||", "&", "{", "sizeof", "decltype"})) return std::nullopt;
  }
  const auto others = mentions_in(source, {name + 1, update.end}, source[name].text);
  const bool reads_itself =
      !others.empty() && std::all_of(others.begin(), others.end(),
                                     [&](auto other) { return is_surely_read(source, other); });
  return source[name + 1].is("=") && reads_itself ? std::optional(update) : std::nullopt;
}

void mark_if_only_updated(const Source& source, Range statement,
                          const std::vector<std::size_t>& mentions, Edits& edits) {
  // A lambda that is declared here may run after the variable has been set.
  if (has(source, statement, {"auto"})) return;
  std::vector<Range> updates;
  for (const std::size_t mention : mentions) {
    if (!updates.empty() && updates.back().holds(mention)) continue;
    const auto update = update_at(source, mention, statement.end);
    if (!update) return;
    updates.push_back(*update);
  }
  const std::string name(source[mentions.front()].text);
  edits.insert_before(mentions.front(), " ::cudasim::unset_local(");
  edits.insert_after(mentions.front(), ", \"" + name + "\")");
}

void follow(const Source& source, std::size_t declared, Range rest_of_block, Edits& edits) {
  for (std::size_t begin = rest_of_block.begin; begin < rest_of_block.end;) {
    const Range statement{begin, end_of_statement(source, begin, rest_of_block.end)};
    const auto mentions = mentions_in(source, statement, source[declared].text);
    if (!mentions.empty()) return mark_if_only_updated(source, statement, mentions, edits);
    begin = statement.end;
  }
}

void mark_block(const Source& source, Range block, Edits& edits) {
  for (std::size_t begin = block.begin; begin < block.end;) {
    const Range statement{begin, end_of_statement(source, begin, block.end)};
    for (const std::size_t name : names_left_unset(source, statement)) {
      // Not where the declaration itself goes on to use it, as in `int s, c = split(&s);`.
      if (mentions_in(source, statement, source[name].text).size() == 1)
        follow(source, name, {statement.end, block.end}, edits);
    }
    begin = statement.end;
  }
}

}  // namespace

void mark_unset_locals(const Source& source, const Outline& outline, Edits& edits) {
  std::set<std::size_t> blocks;  // a lambda's may be part of a function's too
  for (const Function* function : own_device_functions(source, outline)) {
    for (std::size_t i = function->body.begin; i < function->body.end; ++i) {
      if (opens_block(source, *function, i)) blocks.insert(i);
    }
  }
  for (const std::size_t open : blocks) mark_block(source, inside(source, open), edits);
}

}  // namespace cudasim::compiler
