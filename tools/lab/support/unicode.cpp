#include "support/unicode.hpp"

#include <array>
#include <clocale>
#include <cwchar>

namespace lab {
namespace {

constexpr char32_t replacement_code = 0xFFFD;
constexpr std::string_view replacement_bytes = "\xEF\xBF\xBD";

// Some terminals take U+009B, of the second range, for the start of an escape code.
bool is_control(char32_t code) { return code < 0x20 || (code >= 0x7F && code < 0xA0); }

}  // namespace

Character first_character(std::string_view text) {
  constexpr Character invalid{replacement_code, 1};
  const auto lead = static_cast<unsigned char>(text.front());
  if (lead < 0x80) return {lead, 1};
  if (lead < 0xC0 || lead >= 0xF8) return invalid;

  const std::size_t bytes = lead < 0xE0 ? 2 : lead < 0xF0 ? 3 : 4;
  if (text.size() < bytes) return invalid;
  char32_t code = lead & (0x7FU >> bytes);
  for (const unsigned char next : text.substr(1, bytes - 1)) {
    if ((next & 0xC0U) != 0x80) return invalid;
    code = code << 6U | (next & 0x3FU);
  }
  constexpr std::array<char32_t, 3> least_by_length = {0x80, 0x800, 0x10000};
  const bool is_surrogate = code >= 0xD800 && code < 0xE000;
  if (code < least_by_length.at(bytes - 2) || code > 0x10FFFF || is_surrogate) return invalid;
  return {code, bytes};
}

std::size_t columns_of(char32_t code) {
  // The process keeps the "C" locale, in which wcwidth() knows only ASCII.
  static const auto utf8 = newlocale(LC_CTYPE_MASK, "C.UTF-8", nullptr);
  if (code < 0x80 || utf8 == nullptr) return 1;
  const auto before = uselocale(utf8);
  const int columns = wcwidth(static_cast<wchar_t>(code));
  uselocale(before);
  return columns < 0 ? 1 : columns;
}

std::string plain_text(std::string_view bytes) {
  std::string text;
  while (!bytes.empty()) {
    const auto [code, length] = first_character(bytes);
    if (code == replacement_code) {
      text += replacement_bytes;
    } else if (!is_control(code) || code == '\n' || code == '\t') {
      text += bytes.substr(0, length);
    } else if (code != '\r') {
      text += '?';
    }
    bytes.remove_prefix(length);
  }
  return text;
}

}  // namespace lab
