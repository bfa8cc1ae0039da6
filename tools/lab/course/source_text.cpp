#include "course/source_text.hpp"

#include <fmt/format.h>

#include <system_error>

#include "support/error.hpp"
#include "support/text.hpp"

namespace lab {

std::string read_text(const fs::path& file, const std::string& shown_as) {
  constexpr std::uintmax_t most_bytes = 1 << 20;
  constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";
  const std::string name = shown_as.empty() ? display_path(file) : shown_as;

  std::error_code failure;
  const std::uintmax_t bytes = fs::file_size(file, failure);
  if (failure) throw Error(fmt::format("cannot read {}: {}", name, failure.message()));
  if (bytes > most_bytes) throw Error(name + " is larger than the limit of 1 MiB.", Status::wrong);

  std::string text = read_file(file);
  if (text.find('\0') != std::string::npos) {
    throw Error(name + " is saved as UTF-16, or is not text: save it as UTF-8.", Status::wrong);
  }
  if (starts_with(text, byte_order_mark)) text.erase(0, byte_order_mark.size());
  return replace_all(replace_all(text, "\r\n", "\n"), "\r", "\n");
}

}  // namespace lab
