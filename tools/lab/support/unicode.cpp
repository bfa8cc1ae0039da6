#include "support/unicode.hpp"

#include <cwchar>

#include "support/utf8_locale.hpp"

namespace lab {
namespace {

constexpr char32_t ascii_end = 0x80;
constexpr wchar_t last_code = 0x10FFFF;
constexpr char32_t replacement_code = 0xFFFD;
constexpr std::string_view replacement_bytes = "\xEF\xBF\xBD";

// Some terminals take U+009B, of the second range, for the start of an escape code.
bool is_control(char32_t code) { return code < 0x20 || (code >= 0x7F && code < 0xA0); }

}  // namespace

Character first_character(std::string_view text) {
  if (const auto byte = static_cast<unsigned char>(text.front()); byte < ascii_end)
    return {byte, 1};
  wchar_t code = 0;
  std::mbstate_t state{};
  const Utf8Locale locale;
  const std::size_t bytes = std::mbrtowc(&code, text.data(), text.size(), &state);
  // glibc also takes the codes past Unicode's last.
  if (bytes > text.size() || code > last_code) return {replacement_code, 1};
  return {static_cast<char32_t>(code), bytes};
}

std::size_t columns_of(char32_t code) {
  if (code < ascii_end) return 1;
  const Utf8Locale locale;
  const int columns = wcwidth(static_cast<wchar_t>(code));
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
