#include "markdown.hpp"

#include <algorithm>
#include <regex>
#include <string_view>

#include "support/error.hpp"
#include "support/text.hpp"

namespace lab::lessons {
namespace {

using Position = Lines::const_iterator;

constexpr std::size_t deepest_indent = 16;

bool is_fence(const std::string& line) {
  return starts_with(trim(line), "```") || starts_with(trim(line), "~~~");
}

Block open_block(const std::string& fence, std::size_t line_number) {
  static const std::regex known(R"(```(?:(cpp|diff) file=(\S+)|(console|sh|text)))");
  std::smatch parts;
  if (!std::regex_match(fence, parts, known)) {
    throw Error("line " + std::to_string(line_number) + ": '" + fence +
                "' is none of the blocks in tests/lessons/markdown.hpp");
  }
  return {parts.str(1) + parts.str(3), parts.str(2), {}, line_number};
}

// Whether the pattern covers all of the text. A pattern line that equals `gap` covers any lines.
bool covers(Position pattern, Position pattern_end, Position text, Position text_end,
            std::string_view gap) {
  for (; pattern != pattern_end && trim(*pattern) != gap; ++pattern, ++text) {
    if (text == text_end || *text != *pattern) return false;
  }
  if (pattern == pattern_end) return text == text_end;
  for (; !covers(pattern + 1, pattern_end, text, text_end, gap); ++text) {
    if (text == text_end) return false;
  }
  return true;
}

// A pattern of nothing but gaps would agree with everything, so it is not accepted.
bool matches(const Lines& pattern, const Lines& text, std::string_view gap) {
  const bool says_something = std::any_of(pattern.begin(), pattern.end(),
                                          [&](const auto& line) { return trim(line) != gap; });
  return says_something && covers(pattern.begin(), pattern.end(), text.begin(), text.end(), gap);
}

}  // namespace

std::vector<Block> read_blocks(const std::string& markdown) {
  const Lines lines = split_lines(markdown);
  std::vector<Block> blocks;
  bool inside = false;
  for (std::size_t i = 0; i < lines.size(); ++i) {
    if (is_fence(lines[i])) {
      if (!inside) blocks.push_back(open_block(lines[i], i + 1));
      inside = !inside;
    } else if (inside) {
      blocks.back().lines.push_back(lines[i]);
    }
  }
  if (inside) throw Error("line " + std::to_string(blocks.back().line_number) + ": never closed");
  return blocks;
}

bool is_excerpt(const Lines& listing, const Lines& source) {
  const std::string gap = "// ...";
  for (std::size_t indent = 0; indent <= deepest_indent; ++indent) {
    Lines pattern{gap};
    for (const std::string& line : listing) {
      pattern.push_back(line.empty() ? line : std::string(indent, ' ') + line);
    }
    pattern.push_back(gap);
    if (matches(pattern, source, gap)) return true;
  }
  return false;
}

Session read_session(const Lines& console) {
  Session session;
  for (const std::string& line : console) {
    if (starts_with(line, "$ ")) {
      session.script += line.substr(2) + '\n';
    } else {
      session.output.push_back(line);
    }
  }
  return session;
}

bool is_output(const Lines& shown, const Lines& actual) { return matches(shown, actual, "..."); }

Lines apply_edit(const Lines& diff, Lines source) {
  Lines before;
  Lines after;
  for (const std::string& line : diff) {
    const std::string text = line.empty() ? line : line.substr(1);
    if (!starts_with(line, "+")) before.push_back(text);
    if (!starts_with(line, "-")) after.push_back(text);
  }
  const auto find_from = [&](Lines::iterator start) {
    return std::search(start, source.end(), before.begin(), before.end());
  };
  const auto place = find_from(source.begin());
  if (place == source.end() || find_from(place + 1) != source.end()) {
    throw Error("these lines must occur exactly once:\n" + join(before, "\n"));
  }
  source.insert(source.erase(place, place + static_cast<std::ptrdiff_t>(before.size())),
                after.begin(), after.end());
  return source;
}

}  // namespace lab::lessons
