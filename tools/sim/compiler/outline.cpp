#include "outline.hpp"

#include <set>

#include "syntax.hpp"

namespace cudasim::compiler {
namespace {

Space declared_space(const Source& source, Range head) {
  if (has(source, head, {"__global__"})) return Space::kernel;
  if (has(source, head, {"__device__"})) {
    return has(source, head, {"__host__"}) ? Space::either : Space::device;
  }
  return has(source, head, {"constexpr"}) ? Space::either : Space::host;
}

// The `{`, `}` or `;` that ends the head of a declaration.
std::size_t end_of_head(const Source& source, std::size_t from) {
  return find_outside_brackets(source, {from, source.size()}, {"{", "}", ";"});
}

Function read_function(const Source& source, std::size_t begin, const Declarator& declarator) {
  const std::size_t parameters = *declarator.parameters;
  std::size_t end = end_of_head(source, parameters);
  if (has(source, {parameters, end}, {":"})) {  // a constructor may have `: a{1}, b{2} {`
    while (source[end].is("{") && !source[end - 1].is_any({")", "}", "..."})) {
      end = end_of_head(source, source.after(end));
    }
  }
  const Range head{begin, end};
  const Range body{end, source[end].is("{") ? source.after(end) : end};
  return {declarator.name,
          head,
          inside(source, parameters),
          body,
          declared_space(source, head),
          has(source, head, {"template"})};
}

// Walks into namespaces and classes, and over function bodies and initialisers.
std::vector<Function> find_functions(const Source& source) {
  std::vector<Function> functions;
  std::size_t end_of_class_template = 0;
  for (std::size_t i = 0; i < source.size();) {
    const auto declarator = read_declarator(source, i);
    if (source[i].is_any({"public", "protected", "private"}) && source[i + 1].is(":")) {
      i += 2;
    } else if (declarator && declarator->parameters && declarator->name < end_of_head(source, i)) {
      Function& function = functions.emplace_back(read_function(source, i, *declarator));
      function.is_template = function.is_template || i < end_of_class_template;
      i = function.body.end;
    } else {
      const std::size_t end = end_of_head(source, i);
      const bool is_template = source[i].is("template");
      if (is_template) end_of_class_template = std::max(end_of_class_template, source.after(end));
      i = !is_template && has(source, {i, end}, {"="}) ? source.after(end) : end + 1;
    }
  }
  return functions;
}

// A definition need not repeat the qualifiers of its declaration.
void doubt_unqualified_namesakes(const Source& source, std::vector<Function>& functions) {
  std::set<std::string_view> qualified;
  for (const Function& function : functions) {
    if (can_run_on_device(source, function)) {
      qualified.insert(source[function.name].text);
    }
  }
  for (Function& function : functions) {
    if (function.space == Space::host && qualified.count(source[function.name].text) > 0) {
      function.space = Space::either;
    }
  }
}

const Function* function_holding(const std::vector<Function>& functions, std::size_t token) {
  const auto found = std::partition_point(functions.begin(), functions.end(),
                                          [&](const Function& f) { return f.body.end <= token; });
  return found != functions.end() && token >= found->head.begin ? &*found : nullptr;
}

std::vector<Function> find_local_functions(const Source& source, const Outline& outline) {
  std::vector<Function> found;
  for (std::size_t i = 0; i < source.size(); ++i) {
    if (!source[i].is("__device__")) continue;
    const Function* outer = function_holding(outline.functions, i);
    if (outer == nullptr || !outer->body.holds(i)) continue;
    const Range head{source[i - 1].is("__host__") ? i - 1 : i, end_of_head(source, i)};
    if (!source[head.end].is("{") || has(source, head, {"="})) continue;
    const Range body{head.end, source.after(head.end)};
    found.push_back({i, head, {}, body, declared_space(source, head), outer->is_template});
    i = body.end - 1;
  }
  return found;
}

}  // namespace

const Function* Outline::function_at(std::size_t token) const {
  const Function* local = function_holding(local_functions, token);
  return local != nullptr ? local : function_holding(functions, token);
}

Space Outline::space_at(std::size_t token) const {
  const Function* function = function_at(token);
  return function == nullptr ? Space::host : function->space;
}

bool can_run_on_device(const Source& source, const Function& function) {
  return has(source, function.head, {"__device__", "__global__"});
}

std::vector<const Function*> own_device_functions(const Source& source, const Outline& outline) {
  std::vector<const Function*> own;
  for (const auto* functions : {&outline.functions, &outline.local_functions}) {
    for (const Function& function : *functions) {
      if (!source[function.body.begin].position.in_library && can_run_on_device(source, function))
        own.push_back(&function);
    }
  }
  return own;
}

Outline make_outline(const Source& source) {
  Outline outline;
  if (!source.is_balanced()) return outline;  // the compiler will say what is missing
  outline.functions = find_functions(source);
  doubt_unqualified_namesakes(source, outline.functions);
  outline.local_functions = find_local_functions(source, outline);
  return outline;
}

}  // namespace cudasim::compiler
