#include "markup/wrap.hpp"

#include <algorithm>

#include "support/text.hpp"
#include "support/unicode.hpp"

namespace lab {
namespace {

constexpr std::string_view end_of_style = "\033[0m";
constexpr std::size_t tab_stop = 4;

// Each carries its own style, so that a line can be cut anywhere.
struct Glyph {
  std::string_view bytes;
  std::size_t columns = 0;
  std::string style;
};

using Glyphs = std::vector<Glyph>;
using GlyphPlace = Glyphs::const_iterator;

bool is_blank(const Glyph& glyph) { return glyph.bytes == " "; }

Glyphs glyphs_of(std::string_view line) {
  Glyphs glyphs;
  std::string style;
  while (!line.empty()) {
    const auto [code, bytes] = first_character(line);
    std::string_view taken = line.substr(0, bytes);
    if (code == '\033') {
      taken = line.substr(0, std::min(line.find('m'), line.size()) + 1);
      style = taken == end_of_style ? "" : style + std::string(taken);
    } else if (code == '\t') {
      glyphs.insert(glyphs.end(), tab_stop - glyphs.size() % tab_stop, {" ", 1, style});
    } else {
      glyphs.push_back({taken, columns_of(code), style});
    }
    line.remove_prefix(taken.size());
  }
  return glyphs;
}

std::string line_of(GlyphPlace first, GlyphPlace last) {
  std::string line;
  std::string_view style;
  for (; first != last; ++first) {
    if (first->style != style) {
      line.append(style.empty() ? "" : end_of_style).append(first->style);
      style = first->style;
    }
    line += first->bytes;
  }
  return line.append(style.empty() ? "" : end_of_style);
}

GlyphPlace end_of_room(GlyphPlace first, GlyphPlace last, std::size_t room) {
  for (; first != last && first->columns <= room; ++first) room -= first->columns;
  return first;
}

GlyphPlace place_to_break(GlyphPlace first, GlyphPlace last, std::size_t room) {
  const auto limit = end_of_room(first, last, room);
  if (limit == last) return last;
  for (auto place = limit; place != first; --place) {
    if (is_blank(*place) && !is_blank(place[-1])) return place;
  }
  // The word is too long. It is a path or a call, most likely, and best cut after a sign.
  for (auto place = limit; place != first; --place) {
    if (contains("/(,<", place[-1].bytes)) return place;
  }
  return std::max(limit, first + 1);
}

void wrap_line(std::string_view line, std::size_t width, std::size_t hang, Lines& lines) {
  const Glyphs glyphs = glyphs_of(line);
  if (end_of_room(glyphs.begin(), glyphs.end(), width) == glyphs.end()) {
    lines.push_back(line_of(glyphs.begin(), glyphs.end()));
    return;
  }
  auto first = std::find_if_not(glyphs.begin(), glyphs.end(), is_blank);
  const auto own_indent = static_cast<std::size_t>(first - glyphs.begin());
  for (std::size_t wanted = own_indent; first != glyphs.end(); wanted = own_indent + hang) {
    const std::size_t indent = std::min(wanted, width / 2);
    const auto last = place_to_break(first, glyphs.end(), width - indent);
    lines.push_back(std::string(indent, ' ') + line_of(first, last));
    first = std::find_if_not(last, glyphs.end(), is_blank);
  }
}

}  // namespace

void append(Lines& lines, const Lines& more) {
  lines.insert(lines.end(), more.begin(), more.end());
}

std::size_t width_of(std::string_view line) {
  std::size_t width = 0;
  for (const Glyph& glyph : glyphs_of(line)) width += glyph.columns;
  return width;
}

std::string columns_from(std::string_view line, std::size_t first, std::size_t count) {
  const Glyphs glyphs = glyphs_of(line);
  const auto start = end_of_room(glyphs.begin(), glyphs.end(), first);
  return line_of(start, end_of_room(start, glyphs.end(), count));
}

Lines wrap(std::string_view text, std::size_t width, std::size_t hang) {
  Lines lines;
  for (const std::string& line : split_lines(text)) wrap_line(line, width, hang, lines);
  return lines;
}

}  // namespace lab
