#include "variables.hpp"

#include <optional>
#include <set>
#include <string>
#include <utility>

#include "refusal.hpp"
#include "syntax.hpp"

namespace cudasim::compiler {
namespace {

bool starts_variable(const Source& source, const Outline& outline, std::size_t i) {
  if (!source[i].is_word()) return false;
  if (source[i].is_any({"__shared__", "__device__", "__constant__", "__managed__"})) return true;
  // A static variable in device code lives on the device without being told to.
  return source[i].is("static") && is_device_only(outline.space_at(i)) &&
         !has(source, {start_of_declaration(source, i), i}, {"constexpr"}) &&
         !source[i + 1].is("constexpr");
}

std::vector<std::size_t> declared_names(const Source& source, const Declarator& first, Range all) {
  std::vector<std::size_t> names{first.name};
  for (const Range item : split_list(source, {first.name, all.end})) {
    if (item.begin == first.name) continue;
    if (const auto declarator = read_declarator(source, item.begin)) {
      names.push_back(declarator->name);
    }
  }
  return names;
}

// `__device__` may accompany another qualifier, which then decides.
void read_memory(const Source& source, Range specifiers, VariableDeclaration& declaration) {
  const std::size_t qualifier =
      find_outside_brackets(source, specifiers, {"__shared__", "__constant__", "__managed__"});
  if (qualifier == specifiers.end) return;
  declaration.qualifier = qualifier;
  declaration.memory = source[qualifier].is("__shared__")     ? Memory::shared
                       : source[qualifier].is("__constant__") ? Memory::constant
                                                              : Memory::managed;
}

std::optional<VariableDeclaration> read_declaration(const Source& source, std::size_t at) {
  const auto first = read_declarator(source, at);
  // In a lambda's `[] __device__ (...)` the qualifier is the only word.
  if (!first || first->parameters || source[first->name].is_any({"__device__", "__host__"})) {
    return std::nullopt;
  }
  std::size_t end = at;
  while (end < source.size() && !source[end].is(";") && !source[end].closes()) {
    end = source.after(end);
  }
  if (!source[end].is(";") || first->name >= end) return std::nullopt;

  const Range tokens{start_of_declaration(source, at), end};
  const Range specifiers{tokens.begin, first->name};
  VariableDeclaration declaration{tokens, at, Memory::device, has(source, specifiers, {"extern"}),
                                  declared_names(source, *first, tokens)};
  read_memory(source, specifiers, declaration);
  return declaration;
}

void check(const Source& source, const VariableDeclaration& declaration) {
  const std::string place = source[declaration.qualifier].position.describe();
  if (source[declaration.tokens.begin].is("template")) {
    throw not_simulated(place, "a variable template in device memory");
  }
  const Range declarators{declaration.names[0], declaration.tokens.end};
  if (declaration.memory == Memory::shared && has(source, declarators, {"=", "{"})) {
    throw Refusal(place,
                  "a __shared__ variable cannot have an initialiser; let one thread assign to it, "
                  "then call __syncthreads()");
  }
}

// A typedef may have no storage class and no alignas. The runtime aligns shared memory for any
// type.
void erase_storage_specifiers(const Source& source, Range tokens, Edits& edits) {
  for (std::size_t i = tokens.begin; i < tokens.end; i = source.after(i)) {
    if (source[i].is_any({"static", "extern"})) edits.erase(i);
    const bool of_a_class = source[i - 1].is_any({"struct", "class", "union"});
    if (source[i].is_any({"alignas", "__attribute__"}) && source[i + 1].is("(") && !of_a_class) {
      edits.erase({i, source.after(i + 1)});
    }
  }
}

// The `{` of the block or namespace that holds a token; out of range at file scope.
std::size_t scope_of(const Source& source, std::size_t token) {
  while (token < source.size() && !source[token].is("{")) token = source.before(token);
  return token;
}

using ScopedNames = std::set<std::pair<std::size_t, std::string>>;

// `__shared__ float a[8];` becomes `typedef float A[8]; static A& a = ...;`. The typedef lets the
// compiler work out each declarator's type.
void rewrite_shared(const Source& source, const VariableDeclaration& declaration,
                    ScopedNames& declared_extern, Edits& edits) {
  erase_storage_specifiers(source, declaration.tokens, edits);
  edits.replace(declaration.qualifier, "typedef");
  for (const std::size_t token : declaration.names) {
    const std::string name(source[token].text);
    const std::string type = "cudasim_type_of_" + name;
    edits.replace(token, type);
    const bool repeated =
        declaration.is_extern && !declared_extern.emplace(scope_of(source, token), name).second;
    if (repeated) continue;
    const std::string storage = declaration.is_extern ? "dynamic_shared" : "allocate_shared";
    edits.insert_after(declaration.tokens.end,
                       " [[maybe_unused]] static " + type + "& " + name + " = *static_cast<" +
                           type + "*>(::cudasim::" + storage + "(::cudasim::variable_of<" + type +
                           ">(\"" + name + "\")));");
  }
}

void register_symbols(const Source& source, const VariableDeclaration& declaration, Edits& edits) {
  if (declaration.is_extern && !has(source, declaration.tokens, {"="}))
    return;  // defined elsewhere
  const std::string space = declaration.memory == Memory::constant  ? "constant"
                            : declaration.memory == Memory::managed ? "managed"
                                                                    : "device";
  for (const std::size_t token : declaration.names) {
    std::size_t first = token;
    while (source[first - 1].is("::") && source[first - 2].is_word()) first -= 2;
    const std::string name = source.spell({first, token + 1});
    edits.insert_after(declaration.tokens.end,
                       " [[maybe_unused]] static const bool cudasim_symbol_" +
                           std::to_string(token) + " = ::cudasim::register_symbol(&" + name +
                           ", ::cudasim::variable_of<decltype(" + name + ")>(\"" + name +
                           "\"), ::cudasim::SymbolSpace::" + space + ");");
  }
}

}  // namespace

std::vector<VariableDeclaration> find_variables(const Source& source, const Outline& outline) {
  std::vector<VariableDeclaration> declarations;
  for (std::size_t i = 0; i < source.size(); ++i) {
    if (!starts_variable(source, outline, i)) continue;
    if (auto declaration = read_declaration(source, i)) {
      check(source, *declaration);
      i = declaration->tokens.end;
      declarations.push_back(std::move(*declaration));
    }
  }
  return declarations;
}

void rewrite_variables(const Source& source, const std::vector<VariableDeclaration>& declarations,
                       Edits& edits) {
  ScopedNames declared_extern;
  for (const VariableDeclaration& declaration : declarations) {
    if (declaration.memory == Memory::shared) {
      rewrite_shared(source, declaration, declared_extern, edits);
    } else {
      register_symbols(source, declaration, edits);
    }
  }
}

void rewrite_variable_as_static(const Source& source, const VariableDeclaration& declaration,
                                Edits& edits) {
  if (declaration.memory == Memory::shared && !declaration.is_extern &&
      !has(source, declaration.tokens, {"static"})) {
    erase_storage_specifiers(source, declaration.tokens, edits);
    edits.replace(declaration.qualifier, "static    ");
  }
}

}  // namespace cudasim::compiler
