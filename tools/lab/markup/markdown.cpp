#include "markup/markdown.hpp"

#ifdef LAB_HAS_CMARK
#include <cmark-gfm-extension_api.h>
#include <cmark-gfm.h>

#include <map>
#include <memory>
#include <mutex>

// From cmark-gfm-core-extensions.h, which in conda-forge's package includes a file that is absent.
extern "C" {
void cmark_gfm_core_extensions_ensure_registered();
std::uint16_t cmark_gfm_extensions_get_table_columns(cmark_node* table);
std::uint8_t* cmark_gfm_extensions_get_table_alignments(cmark_node* table);
}
#endif

namespace lab {

std::string MarkdownNode::words() const {
  std::string joined = text;
  for (const MarkdownNode& child : children) joined += child.words();
  return joined;
}

std::vector<const MarkdownNode*> MarkdownNode::all(Kind wanted) const {
  std::vector<const MarkdownNode*> found;
  for (const MarkdownNode& child : children) {
    if (child.kind == wanted) found.push_back(&child);
    for (const MarkdownNode* below : child.all(wanted)) found.push_back(below);
  }
  return found;
}

#ifdef LAB_HAS_CMARK

namespace {

// What lies deeper is dropped, so that no page can exhaust the stack.
constexpr int deepest_nesting = 64;

MarkdownNode::Kind kind_of(cmark_node* node) {
  using Kind = MarkdownNode::Kind;
  // By name, since the numbers of an extension's types are settled only when it is loaded.
  static const std::map<std::string_view, Kind> kinds = {
      {"document", Kind::document},     {"heading", Kind::heading},
      {"paragraph", Kind::paragraph},   {"block_quote", Kind::quote},
      {"list", Kind::bullets},          {"item", Kind::item},
      {"code_block", Kind::code_block}, {"html_block", Kind::html_block},
      {"thematic_break", Kind::rule},   {"table", Kind::table},
      {"table_header", Kind::row},      {"table_row", Kind::row},
      {"table_cell", Kind::cell},       {"code", Kind::code},
      {"html_inline", Kind::html},      {"emph", Kind::emphasis},
      {"strong", Kind::strong},         {"link", Kind::link},
      {"image", Kind::image},           {"linebreak", Kind::line_break}};
  if (cmark_node_get_list_type(node) == CMARK_ORDERED_LIST) return Kind::numbered;
  const auto known = kinds.find(cmark_node_get_type_string(node));
  return known == kinds.end() ? Kind::text : known->second;
}

std::string or_empty(const char* text) { return text == nullptr ? "" : text; }

void align_cells(MarkdownNode& table, cmark_node* source) {
  const std::size_t columns = cmark_gfm_extensions_get_table_columns(source);
  const std::uint8_t* alignments = cmark_gfm_extensions_get_table_alignments(source);
  for (MarkdownNode& row : table.children) {
    row.children.resize(columns);
    for (std::size_t i = 0; i < columns; ++i) {
      row.children[i].alignment = static_cast<char>(alignments[i]);
    }
  }
}

// Each of cmark's getters gives zero for a node that lacks the property.
MarkdownNode tree_of(cmark_node* source, int depth) {
  MarkdownNode node;
  node.kind = kind_of(source);
  const bool is_soft_break = cmark_node_get_type(source) == CMARK_NODE_SOFTBREAK;
  node.text = is_soft_break ? " " : or_empty(cmark_node_get_literal(source));
  node.target = or_empty(cmark_node_get_url(source)) + or_empty(cmark_node_get_fence_info(source));
  node.number = cmark_node_get_heading_level(source) + cmark_node_get_list_start(source);
  node.is_tight = cmark_node_get_list_tight(source) != 0;
  node.line = cmark_node_get_start_line(source);
  if (depth == deepest_nesting) return node;
  for (cmark_node* child = cmark_node_first_child(source); child != nullptr;
       child = cmark_node_next(child)) {
    node.children.push_back(tree_of(child, depth + 1));
  }
  if (node.kind == MarkdownNode::Kind::table) align_cells(node, source);
  return node;
}

}  // namespace

MarkdownNode read_markdown(std::string_view source) {
  static std::once_flag registered;
  std::call_once(registered, cmark_gfm_core_extensions_ensure_registered);
  const std::unique_ptr<cmark_parser, void (*)(cmark_parser*)> parser(
      cmark_parser_new(CMARK_OPT_DEFAULT), cmark_parser_free);
  cmark_parser_attach_syntax_extension(parser.get(), cmark_find_syntax_extension("table"));
  cmark_parser_feed(parser.get(), source.data(), source.size());
  const std::unique_ptr<cmark_node, void (*)(cmark_node*)> root(cmark_parser_finish(parser.get()),
                                                                cmark_node_free);
  return tree_of(root.get(), 0);
}

#else

MarkdownNode read_markdown(std::string_view source) {
  MarkdownNode document;
  document.kind = MarkdownNode::Kind::document;
  MarkdownNode& block = document.children.emplace_back();
  block.kind = MarkdownNode::Kind::code_block;
  block.text = source;
  return document;
}

#endif

}  // namespace lab
