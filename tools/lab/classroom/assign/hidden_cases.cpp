#include "classroom/assign/hidden_cases.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <optional>

#include "course/manifest.hpp"
#include "course/source_text.hpp"
#include "course/tokens.hpp"
#include "support/text.hpp"

namespace lab {
namespace {

using Tokens = std::vector<Token>;

// A case or a function, from the end of the code before it to the end of its last line.
struct Definition {
  std::string name;  // a case's is in quotes
  std::size_t begin;
  std::size_t end;
};

// The bracket that closes the one at `opening`, or the number of tokens.
std::size_t closing_bracket(const Tokens& tokens, std::size_t opening) {
  int depth = 0;
  for (std::size_t i = opening; i < tokens.size(); ++i) {
    if (tokens[i].text == "(" || tokens[i].text == "{") ++depth;
    if ((tokens[i].text == ")" || tokens[i].text == "}") && --depth == 0) return i;
  }
  return tokens.size();
}

// If the tokens from `first` read "... NAME(...) {...}".
std::optional<Definition> definition_at(const std::string& text, const Tokens& tokens,
                                        std::size_t first) {
  std::size_t opening = first;
  while (opening < tokens.size() && !contains("({;", tokens[opening].text)) ++opening;
  const std::size_t body = closing_bracket(tokens, opening) + 1;
  if (body >= tokens.size() || tokens[opening].text != "(" || tokens[body].text != "{") return {};
  const std::size_t last = closing_bracket(tokens, body);
  if (last == tokens.size()) return {};

  const std::size_t end = tokens[last].end();
  const std::size_t line_end = std::min(text.find('\n', end), text.size());
  const bool has_comment = starts_with(trim(text.substr(end, line_end - end)), "//");
  const Token& name = tokens[tokens[first].text == "CHECK_CASE" ? opening + 1 : opening - 1];
  return Definition{std::string(name.text), first == 0 ? 0 : tokens[first - 1].end(),
                    has_comment ? line_end : end};
}

// Of those that start a line, as every case does.
std::vector<Definition> definitions_in(const std::string& text) {
  const Tokens tokens = tokens_of(text);
  std::vector<Definition> definitions;
  for (std::size_t i = 0; i < tokens.size(); ++i) {
    const Token& token = tokens[i];
    const bool starts_line = token.offset == 0 || text[token.offset - 1] == '\n';
    const bool is_inside = !definitions.empty() && token.offset < definitions.back().end;
    const bool may_define =
        token.text == "CHECK_CASE" || token.text == "static" || token.text == "template";
    if (!starts_line || is_inside || !may_define) continue;
    if (const auto definition = definition_at(text, tokens, i)) definitions.push_back(*definition);
  }
  return definitions;
}

std::size_t count_mentions(const std::string& text, const std::string& name) {
  const Tokens tokens = tokens_of(text);
  return std::count_if(tokens.begin(), tokens.end(),
                       [&](const Token& token) { return token.text == name; });
}

// From the last to the first, as a function stands before those that call it.
void remove_idle_functions(std::string& text, const std::string& original) {
  const std::vector<Definition> definitions = definitions_in(text);
  for (auto function = definitions.rbegin(); function != definitions.rend(); ++function) {
    const auto& [name, begin, end] = *function;
    const std::size_t own = count_mentions(text.substr(begin, end - begin), name);
    if (name[0] != '"' && count_mentions(text, name) == own &&
        count_mentions(original, name) > own) {
      text.erase(begin, end - begin);
    }
  }
}

}  // namespace

std::string check_without(const Exercise& exercise, const std::vector<std::string>& hidden) {
  const std::string original = read_text(exercise.check());
  std::string text = original;
  for (std::size_t i = 0; i < hidden.size(); ++i) {
    const std::vector<Definition> definitions = definitions_in(text);
    const auto found = std::find_if(definitions.begin(), definitions.end(), [&](const auto& other) {
      return other.name == '"' + hidden[i] + '"';
    });
    if (found == definitions.end()) {
      throw Error(fmt::format("{}: the case '{}' cannot be hidden, as its braces do not pair up",
                              display_path(exercise.check()), hidden[i]));
    }
    // A case's inputs depend on how many cases stand before it. This one counts, and is never run.
    text.replace(found->begin, found->end - found->begin,
                 fmt::format("\n\nnamespace {{ CHECK_CASE(\"hidden case {}\") {{}} }}", i + 1));
  }
  remove_idle_functions(text, original);
  return text;
}

std::string manifest_without(const Exercise& exercise, const std::vector<std::string>& hidden) {
  return Manifest(exercise.manifest()).text_without("misconception", [&](const Manifest& table) {
    return std::count(hidden.begin(), hidden.end(), table.optional_text("case")) > 0;
  });
}

}  // namespace lab
