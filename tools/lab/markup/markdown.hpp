// Markdown as GitHub reads it, as a tree. cmark-gfm does the reading.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace lab {

struct MarkdownNode {
  enum class Kind : std::uint8_t {
    // Blocks
    document,
    heading,
    paragraph,
    quote,
    bullets,
    numbered,
    item,
    code_block,
    html_block,
    rule,
    table,  // of rows, of which the first holds the headings
    row,
    cell,
    // Within a line
    text,
    code,
    html,
    emphasis,
    strong,
    link,
    image,
    line_break,
  };

  Kind kind = Kind::text;
  std::string text;       // of a node that has no children: text, code and HTML
  std::string target;     // a link's or an image's address, or the words after a code fence
  int number = 0;         // a heading's level, or the number of a list's first item
  bool is_tight = false;  // a list with no empty lines between its items
  char alignment = 0;     // of a cell: 'l', 'c', 'r' or none
  std::size_t line = 0;   // where a block starts, from 1
  std::vector<MarkdownNode> children;

  // Its words without their markup.
  [[nodiscard]] std::string words() const;

  // The nodes of that kind below it, in the order of the page.
  [[nodiscard]] std::vector<const MarkdownNode*> all(Kind wanted) const;
};

// Without cmark-gfm, the document is one code block that holds the source.
MarkdownNode read_markdown(std::string_view source);

}  // namespace lab
