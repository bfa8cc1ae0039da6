#include "markup/typeset.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "markup/text_table.hpp"
#include "support/files.hpp"
#include "support/terminal.hpp"
#include "support/text.hpp"
#include "support/unicode.hpp"

namespace lab {
namespace {

// Longer lines are hard to read. Code and tables may take the whole width.
constexpr std::size_t widest_prose = 100;

std::size_t narrowed(std::size_t width, std::size_t by) { return width > by ? width - by : 1; }

Lines with_margin(Lines lines, const std::string& first, const std::string& others) {
  if (lines.empty()) lines.emplace_back();
  for (std::size_t i = 0; i < lines.size(); ++i) {
    if (i == 0 || !lines[i].empty()) lines[i].insert(0, i == 0 ? first : others);
  }
  return lines;
}

class Typesetter {
 public:
  explicit Typesetter(const fs::path& folder) : folder_(folder) {}

  [[nodiscard]] Lines blocks(const MarkdownNode& parent, std::size_t width,
                             bool is_tight = false) const {
    Lines lines;
    for (const MarkdownNode& child : parent.children) {
      if (!lines.empty() && !is_tight) lines.emplace_back();
      append(lines, block(child, width));
    }
    return lines;
  }

 private:
  using Kind = MarkdownNode::Kind;
  using Styles = std::vector<Style>;

  [[nodiscard]] Lines block(const MarkdownNode& node, std::size_t width) const {
    const std::size_t prose_width = std::min(width, widest_prose);
    switch (node.kind) {
      case Kind::heading:
        return heading(node, prose_width);
      case Kind::quote:
        return with_margin(blocks(node, narrowed(width, 2)), "> ", "> ");
      case Kind::bullets:
      case Kind::numbered:
        return list(node, prose_width);
      case Kind::code_block:
      case Kind::html_block:
        return listing(node.text, width);
      case Kind::rule:
        return {std::string(prose_width, '-')};
      case Kind::table:
        return table(node, width);
      default:
        return wrap(phrases(node, {}), prose_width);
    }
  }

  // Underlined with signs, so that it stands out where there is no colour.
  [[nodiscard]] Lines heading(const MarkdownNode& node, std::size_t width) const {
    Lines lines = wrap(phrases(node, {Style::bold}), width);
    std::size_t longest = 0;
    for (const std::string& line : lines) longest = std::max(longest, width_of(line));
    lines.push_back(styled(std::string(longest, node.number == 1 ? '=' : '-'), Style::dim));
    return lines;
  }

  [[nodiscard]] Lines list(const MarkdownNode& node, std::size_t width) const {
    Lines lines;
    int number = node.number;
    for (const MarkdownNode& item : node.children) {
      const std::string mark = node.kind == Kind::numbered ? fmt::format("{}. ", number++) : "- ";
      if (!lines.empty() && !node.is_tight) lines.emplace_back();
      append(lines, with_margin(blocks(item, narrowed(width, mark.size()), node.is_tight), mark,
                                std::string(mark.size(), ' ')));
    }
    return lines;
  }

  static Lines listing(const std::string& text, std::size_t width) {
    Lines lines = wrap(plain_text(text), narrowed(width, 2), 4);
    for (std::string& line : lines) {
      if (!line.empty()) line = "  " + styled(line, Style::cyan);
    }
    return lines;
  }

  [[nodiscard]] Lines table(const MarkdownNode& node, std::size_t width) const {
    TextTable cells;
    for (const MarkdownNode& row : node.children) {
      const Styles styles = cells.empty() ? Styles{Style::bold} : Styles{};
      cells.emplace_back();
      for (const MarkdownNode& cell : row.children) {
        cells.back().push_back({phrases(cell, styles), cell.alignment == 'r'});
      }
    }
    return lay_out(cells, width);
  }

  [[nodiscard]] std::string phrases(const MarkdownNode& parent, const Styles& styles) const {
    std::string text;
    for (const MarkdownNode& child : parent.children) text += phrase(child, styles);
    return text;
  }

  [[nodiscard]] std::string phrase(const MarkdownNode& node, Styles styles) const {
    switch (node.kind) {
      case Kind::line_break:
        return "\n";
      case Kind::code:
        styles.push_back(Style::cyan);
        return words(wants_colour(stdout) ? node.text : "`" + node.text + "`", styles);
      case Kind::emphasis:
      case Kind::strong:
        styles.push_back(node.kind == Kind::strong ? Style::bold : Style::italic);
        return phrases(node, styles);
      case Kind::link:
      case Kind::image:
        return phrases(node, styles) + address(node);
      default:  // HTML too, since in this course <T> is more often C++
        return words(node.text, styles);
    }
  }

  [[nodiscard]] std::string address(const MarkdownNode& link) const {
    if (link.target == link.words() || starts_with(link.target, "#")) return "";
    const bool is_file = !contains(link.target, ":") && !folder_.empty();
    const std::string shown =
        is_file ? display_path((folder_ / link.target).lexically_normal()) : link.target;
    return " " + words("(" + shown + ")", {Style::dim});
  }

  // Made plain after the reading and not before it, since Markdown can spell an escape as "&#27;".
  static std::string words(const std::string& text, const Styles& styles) {
    std::string result = replace_all(plain_text(text), "\n", " ");
    for (const Style style : styles) result = styled(result, style);
    return result;
  }

  const fs::path& folder_;
};

}  // namespace

Lines typeset(const MarkdownNode& document, std::size_t width, const fs::path& folder) {
  return Typesetter(folder).blocks(document, width);
}

}  // namespace lab
