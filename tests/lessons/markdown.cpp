#include "markdown.hpp"

#include <algorithm>
#include <regex>
#include <string_view>

#include "markup/markdown.hpp"
#include "support/error.hpp"
#include "support/text.hpp"

namespace lab::lessons {
namespace {

using Position = Lines::const_iterator;

constexpr std::size_t deepest_indent = 16;

Error refusal(const MarkdownNode& node, const std::string& why) {
  return Error("line " + std::to_string(node.line) + ": " + why);
}

Block block_of(const MarkdownNode& node) {
  static const std::regex known(R"((cpp|diff) file=(\S+)|(console|sh|text))");
  std::smatch parts;
  if (!std::regex_match(node.target, parts, known)) {
    throw refusal(node,
                  "'" + node.target + "' is none of the blocks in tests/lessons/markdown.hpp");
  }
  return {parts.str(1) + parts.str(3), parts.str(2), split_lines(node.text), node.line};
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
  const MarkdownNode page = read_markdown(markdown);
  const Lines lines = split_lines(markdown);
  std::vector<Block> blocks;
  for (const MarkdownNode* node : page.all(MarkdownNode::Kind::code_block)) {
    blocks.push_back(block_of(*node));
    // Markdown itself lets the end of the page close a block.
    const std::size_t closing = node->line + blocks.back().lines.size();
    if (closing >= lines.size() || !contains(lines[closing], "```")) {
      throw refusal(*node, "never closed");
    }
  }
  for (const MarkdownNode* node : page.all(MarkdownNode::Kind::html_block)) {
    if (contains(node->text, "```")) throw refusal(*node, "a block after HTML needs an empty line");
  }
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
