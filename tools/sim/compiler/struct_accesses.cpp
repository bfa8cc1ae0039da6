#include "struct_accesses.hpp"

#include <map>
#include <optional>
#include <set>
#include <string>
#include <utility>

#include "syntax.hpp"

namespace cudasim::compiler {
namespace {

bool may_be_struct_by_value(const Source& source, Range parameter) {
  return !has(source, parameter,
              {"&", "&&", "*", "[", "(", "...", "void", "bool", "char", "short", "int", "long",
               "unsigned", "float", "double", "size_t"});
}

bool is_aligned_vector(std::string_view word) {
  if (!ends_with(word, "2") && !ends_with(word, "4")) return false;
  word = word.substr(0, word.size() - 1).substr(starts_with(word, "u") ? 1 : 0);
  return is_one_of(word, {"char", "short", "int", "long", "longlong", "float", "double"});
}

bool ends_or_starts_block(const Token& token) { return token.is_any({";", "{", "}"}); }

// Whether the tokens are `name`, `a[i].b`, `*p`, `*(T*)p` or the like, and nothing more.
bool names_an_object(const Source& source, Range range) {
  if (range.empty()) return false;
  const auto start = start_of_postfix_expression(source, range.end - 1);
  if (!source[range.begin].is("*")) return start == range.begin && !source[range.end - 1].is(")");
  return start == range.begin + 1 ||
         (source[range.begin + 1].is("(") && start == source.after(range.begin + 1));
}

bool goes_through_pointer(const Source& source, Range range) {
  return names_an_object(source, range) && has(source, range, {"[", "->", "*"});
}

class Exposer {
 public:
  Exposer(const Source& source, const Outline& outline, Edits& edits)
      : source_(source), edits_(edits) {
    for (const Function& function : outline.functions) {
      if (!source[function.name].position.in_library) learn_parameters(function);
    }
  }

  void expose(const Function& function) {
    const bool has_vectors = points_to_vectors({function.head.begin, function.body.end});
    for (std::size_t i = function.body.begin; i < function.body.end; ++i) {
      if (source_[i].is_word()) load_arguments(i);
      if (by_value_operators_.count(source_[i].text) > 0) load_operands(i);
      if (has_vectors && source_[i].is("=")) align_both_sides(i, function.body.end);
    }
  }

 private:
  void learn_parameters(const Function& function) {
    const std::vector<Range> parameters = split_list(source_, function.parameters);
    const bool is_operator = source_[function.name].is("operator");
    const std::string_view name = source_[function.name + (is_operator ? 1 : 0)].text;
    std::vector<bool>& by_value = by_value_parameters_[name];
    if (by_value.size() < parameters.size()) by_value.resize(parameters.size(), true);
    for (std::size_t i = 0; i < parameters.size(); ++i) {
      const bool is_by_value = may_be_struct_by_value(source_, parameters[i]);
      // An overload that takes a reference must get the object itself.
      if (has(source_, parameters[i], {"&", "&&"})) by_value[i] = false;
      if (is_by_value && !is_operator) by_value_functions_.insert(name);
      if (is_by_value && is_one_of(name, {"+", "-", "*", "/", "+=", "-=", "*=", "/="})) {
        by_value_operators_.insert(name);
      }
    }
  }

  void load_arguments(std::size_t name) {
    if (by_value_functions_.count(source_[name].text) == 0) return;
    const auto open = arguments_of_call(source_, name);
    if (!open) return;
    const std::vector<bool>& by_value = by_value_parameters_[source_[name].text];
    const std::vector<Range> arguments = split_list(source_, inside(source_, *open));
    for (std::size_t i = 0; i < arguments.size() && i < by_value.size(); ++i) {
      if (by_value[i] && names_an_object(source_, arguments[i]) && !is_typeless(arguments[i])) {
        wrap("loaded", arguments[i]);
      }
    }
  }

  // NULL and the name of a function take their type from the parameter.
  bool is_typeless(Range argument) const {
    const Token& last = source_[argument.end - 1];
    return last.is_any({"__null", ">"}) || by_value_parameters_.count(last.text) > 0;
  }

  void load_operands(std::size_t symbol) {
    const auto left = start_of_postfix_expression(source_, symbol - 1);
    const bool assigns = ends_with(source_[symbol].text, "=");
    if (left && !assigns) {
      const Token& previous = source_[*left - 1];
      const bool declares_pointer = ends_or_starts_block(previous) ||
                                    source_[*left - 2].is("for") ||
                                    (previous.is_word() && !leads_expression(previous));
      if (declares_pointer) return;
      if (!previous.is_any({"&", "++", "--"})) load_operand({*left, symbol});
    }
    const Range right{symbol + 1, end_of_postfix_expression(source_, symbol + 1)};
    const bool is_binary = left || source_[symbol - 1].kind == TokenKind::number;
    if (is_binary && !source_[right.end].is_any({"++", "--", "="})) load_operand(right);
  }

  void load_operand(Range operand) {
    if (goes_through_pointer(source_, operand)) wrap("loaded", operand);
  }

  bool points_to_vectors(Range range) const {
    for (std::size_t i = range.begin; i < range.end; ++i) {
      if (is_aligned_vector(source_[i].text) && source_[i + 1].is_any({"*", "const"})) return true;
    }
    return false;
  }

  void align_both_sides(std::size_t equals, std::size_t limit) {
    if (source_[equals - 1].is_any({">", "[", "operator"})) return;  // >=, [=] or operator=
    Range left{start_of_declaration(source_, equals), equals};
    if (source_[left.begin].is_any({"if", "for", "while"}))
      left.begin = source_.after(left.begin + 1);
    const Range right{equals + 1, find_outside_brackets(source_, {equals, limit}, {";", ",", ")"})};
    const bool declares = source_[left.begin].is_word() && source_[left.begin + 1].is("(") &&
                          source_[left.begin + 2].is_any({"*", "&"});  // float (*rows)[8] =
    for (const Range side : {declares ? Range{equals, equals} : left, right}) {
      // A member is checked already, and might be a bit-field.
      if (goes_through_pointer(source_, side) &&
          (source_[side.begin].is("*") || source_[side.end - 1].is("]"))) {
        wrap("aligned", side);
      }
    }
  }

  void wrap(const std::string& function, Range range) {
    if (!wrapped_.emplace(range.begin, range.end).second) return;
    edits_.insert_before(range.begin, " ::cudasim::" + function + "(");
    edits_.insert_after(range.end - 1, ")");
  }

  const Source& source_;
  Edits& edits_;
  std::map<std::string_view, std::vector<bool>> by_value_parameters_;  // in every overload
  std::set<std::string_view> by_value_functions_;
  std::set<std::string_view> by_value_operators_;
  std::set<std::pair<std::size_t, std::size_t>> wrapped_;
};

}  // namespace

void expose_struct_accesses(const Source& source, const Outline& outline, Edits& edits) {
  Exposer exposer(source, outline, edits);
  for (const Function* function : own_device_functions(source, outline)) exposer.expose(*function);
}

}  // namespace cudasim::compiler
