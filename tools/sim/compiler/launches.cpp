#include "launches.hpp"

#include <algorithm>
#include <iomanip>
#include <sstream>

#include "refusal.hpp"
#include "syntax.hpp"

namespace cudasim::compiler {
namespace {

constexpr std::size_t opening_tokens = 2;  // << <
constexpr std::size_t closing_tokens = 3;  // > > >

bool opens_launch(const Source& source, std::size_t i) {
  return source[i].is("<<") && source[i + 1].is("<") && !source[i - 1].is("operator");
}

// The last `>>>(` of the statement, since `f<A<B<int>>>(x)` may be part of the configuration.
std::optional<std::size_t> find_closing(const Source& source, std::size_t from) {
  std::optional<std::size_t> closing;
  for (std::size_t i = from; i < source.size(); i = source.after(i)) {
    if (source[i].is(";") || source[i].closes() || opens_launch(source, i)) break;
    const bool chevrons = source[i].is(">") && source[i + 1].is(">") && source[i + 2].is(">");
    if (chevrons && source[i + closing_tokens].is("(")) closing = i;
  }
  return closing;
}

std::optional<std::size_t> find_name(const Source& source, Range kernel) {
  std::optional<std::size_t> name;
  for (std::size_t i = kernel.begin; i < kernel.end;) {
    if (source[i].opens() || source[i].is_any({".", "->"})) return std::nullopt;
    if (source[i].is_word()) name = i;
    i = source[i].is("<") ? after_template_arguments(source, i) : i + 1;
  }
  return name;
}

Launch read_launch(const Source& source, std::size_t opening) {
  const auto begin = start_of_postfix_expression(source, opening - 1);
  const auto closing = find_closing(source, opening + opening_tokens);
  if (!begin || !closing ||
      source[*closing + closing_tokens].partner == *closing + closing_tokens) {
    throw Refusal(source[opening].position.describe(),
                  "a launch is written kernel<<<blocks, threads>>>(arguments), with three angle "
                  "brackets on each side and parentheses even if there are no arguments");
  }
  const Range kernel{*begin, opening};
  return {kernel,
          find_name(source, kernel),
          {opening + opening_tokens, *closing},
          *closing + closing_tokens};
}

bool is_arithmetic_on_numbers(const Source& source, Range range) {
  for (std::size_t i = range.begin; i < range.end; ++i) {
    if (source[i].is_word()) return false;
  }
  return true;
}

std::vector<const Function*> definitions_of(const Source& source, const Outline& outline,
                                            const Launch& launch) {
  std::vector<const Function*> definitions;
  for (const Function& function : outline.functions) {
    if (function.space == Space::kernel && !function.body.empty() && launch.name &&
        source[function.name].is(source[*launch.name].text)) {
      definitions.push_back(&function);
    }
  }
  return definitions;
}

// The kernel's __launch_bounds__, or "0". Names in it could mean something else at the launch, and
// overloads could differ, so such bounds are not enforced.
std::string thread_limit(const Source& source, const Outline& outline, const Launch& launch) {
  const std::vector<const Function*> definitions = definitions_of(source, outline, launch);
  if (definitions.size() != 1) return "0";
  const Range head = definitions[0]->head;
  const std::size_t bounds = find_outside_brackets(source, head, {"__launch_bounds__"});
  if (bounds == head.end) return "0";
  const std::vector<Range> limits = split_list(source, inside(source, bounds + 1));
  const bool usable = !limits.empty() && is_arithmetic_on_numbers(source, limits[0]);
  return usable ? source.spell(limits[0]) : "0";
}

// Whether every definition of the kernel takes its parameter at `position` by reference.
bool takes_reference(const Source& source, const std::vector<const Function*>& definitions,
                     std::size_t position) {
  return !definitions.empty() &&
         std::all_of(definitions.begin(), definitions.end(), [&](const Function* kernel) {
           const std::vector<Range> parameters = split_list(source, kernel->parameters);
           return position < parameters.size() && has(source, parameters[position], {"&"}) &&
                  !has(source, parameters[position], {"...", "="});
         });
}

// The parameters of the lambda that calls the kernel by name, and the arguments that it passes on.
struct Forwarding {
  std::string parameters;
  std::string arguments;
  std::vector<Range> references;  // the launch's arguments that must not be copied
};

std::string forwarded(const std::string& name) {
  return "static_cast<decltype(" + name + ")>(" + name + ")";
}

// A stored 0 or NULL no longer converts to a pointer, so the lambda repeats it. That needs the
// arguments counted, which a pack expansion or a comma between < and > prevents. The lambda is
// generic even with no arguments, so that it is compiled only if it is used.
Forwarding forward_arguments(const Source& source, const Outline& outline, const Launch& launch) {
  const Range list = inside(source, launch.arguments);
  if (list.empty() || has(source, list, {"...", "<"})) {
    return {"auto&&... cudasim_arguments", forwarded("cudasim_arguments") + "...", {}};
  }
  Forwarding forwarding;
  const std::vector<const Function*> definitions = definitions_of(source, outline, launch);
  std::size_t position = 0;
  for (const Range argument : split_list(source, list)) {
    const std::string separator = argument.begin == list.begin ? "" : ", ";
    const std::string spelling = source.spell(argument);
    const std::string name = "cudasim_argument_" + std::to_string(argument.begin);
    const bool is_null = is_one_of(spelling, {"0", "__null"});
    forwarding.parameters += separator + "auto&& " + (is_null ? "" : name);
    forwarding.arguments += separator + (is_null ? spelling : forwarded(name));
    if (takes_reference(source, definitions, position++) && !is_null) {
      forwarding.arguments += ".object";
      forwarding.references.push_back(argument);
    }
  }
  return forwarding;
}

// Text after which the compiler takes itself to be at the token's line and column.
std::string return_to(const Source& source, const Token& token) {
  const auto offset = static_cast<std::size_t>(token.text.data() - source.text().data());
  const std::size_t column = offset - (source.text().rfind('\n', offset) + 1);
  return "\n# " + std::to_string(token.position.line) + " \"" + std::string(token.position.file) +
         "\"\n" + std::string(column, ' ');
}

}  // namespace

std::vector<Launch> find_launches(const Source& source) {
  std::vector<Launch> launches;
  for (std::size_t i = 0; i < source.size(); ++i) {
    if (opens_launch(source, i)) launches.push_back(read_launch(source, i));
  }
  return launches;
}

void rewrite_launch(const Source& source, const Outline& outline, const Launch& launch,
                    Edits& edits) {
  const std::string kernel = source.spell(launch.kernel);
  const std::string address = "::cudasim::address_of(cudasim_tag, " + kernel + ")";
  const Forwarding forwarding = forward_arguments(source, outline, launch);
  const std::string call = kernel + "(" + forwarding.arguments + ")";
  std::ostringstream opening;
  opening << " ::cudasim::submit(::cudasim::launcher(" << std::quoted(kernel) << ", "
          << thread_limit(source, outline, launch) << ", "
          << "[&](auto cudasim_tag) -> decltype(" << address << ") { return " << address << "; }, "
          << "[&](" << forwarding.parameters << ") __attribute__((no_sanitize(\"thread\"))) "
          << "-> decltype(" << call << ") { " << call << "; }, ::cudasim::launch_shape(";

  edits.erase({launch.kernel.begin, launch.configuration.begin});
  edits.replace(launch.kernel.begin, opening.str());
  edits.erase({launch.configuration.end, launch.arguments});
  edits.replace(launch.configuration.end, "))");
  for (const Range argument : forwarding.references) {
    edits.insert_before(argument.begin, " ::cudasim::by_reference(");
    edits.insert_after(argument.end - 1, ")");
  }
  edits.insert_after(source[launch.arguments].partner, ")");
}

void rewrite_launch_as_call(const Source& source, const Launch& launch, Edits& edits) {
  edits.erase({launch.kernel.end, launch.arguments});
  const std::size_t close = source[launch.arguments].partner;
  const Token& first = source[launch.configuration.begin];
  const std::string configuration(first.text.data(), source[launch.configuration.end].text.data());
  edits.insert_after(close, ", (void)::cudasim::launch_shape(" + return_to(source, first) +
                                configuration + return_to(source, source[close]) + ")");
}

}  // namespace cudasim::compiler
