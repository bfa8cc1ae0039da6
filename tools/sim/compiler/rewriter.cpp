#include "rewriter.hpp"

#include "call_rules.hpp"
#include "edits.hpp"
#include "launches.hpp"
#include "outline.hpp"
#include "struct_accesses.hpp"
#include "unset_locals.hpp"
#include "unsupported.hpp"
#include "variables.hpp"

namespace cudasim::compiler {
namespace {

// Removes nvcc's pragmas, and the #include lines that -dI repeats.
void erase_directives(const Source& source, Edits& edits) {
  for (const Directive& directive : source.directives()) {
    for (const std::string_view prefix :
         {"#include", "#pragma unroll", "#pragma nounroll", "#pragma nv_", "#pragma diag",
          "#pragma hd_warning_disable"}) {
      if (starts_with(directive.text, prefix)) edits.erase(directive);
    }
  }
}

void erase_qualifiers(const Source& source, Edits& edits) {
  for (std::size_t i = 0; i < source.size(); ++i) {
    const Token& token = source[i];
    if (!starts_with(token.text, "__")) continue;
    // Not the one in libstdc++'s __attribute__((__noinline__)).
    const bool is_noinline = token.is("__noinline__") && !source[i - 1].is_any({"(", ",", "::"});
    if (is_noinline || token.is_any({"__global__", "__device__", "__host__", "__shared__",
                                     "__constant__", "__managed__"})) {
      edits.erase(i);
    } else if (token.is("__launch_bounds__") && source[i + 1].is("(")) {
      edits.erase({i, source.after(i + 1)});
    }
  }
}

}  // namespace

std::string rewrite(const Source& source, Purpose purpose) {
  const Outline outline = make_outline(source);
  const std::vector<Launch> launches = find_launches(source);
  const std::vector<VariableDeclaration> variables = find_variables(source, outline);
  refuse_unsupported_code(source, outline, launches);
  check_calls(source, outline, launches);

  Edits edits(source);
  erase_directives(source, edits);
  erase_qualifiers(source, edits);
  if (purpose == Purpose::run) {
    for (const Launch& launch : launches) rewrite_launch(source, outline, launch, edits);
    rewrite_variables(source, variables, edits);
    expose_struct_accesses(source, outline, edits);
    mark_unset_locals(source, outline, edits);
  } else {
    for (const Launch& launch : launches) rewrite_launch_as_call(source, launch, edits);
    for (const auto& variable : variables) rewrite_variable_as_static(source, variable, edits);
  }
  return edits.apply();
}

}  // namespace cudasim::compiler
