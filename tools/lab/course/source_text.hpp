// Source files as editors save them.
#pragma once

#include <string>
#include <string_view>

#include "support/files.hpp"

namespace lab {

// The file's bytes, with "\n" for every kind of line end and no byte-order mark. Throws an Error
// of Status::wrong if it is UTF-16, is not text, or is larger than 1 MiB.
std::string read_text(const fs::path& file, const std::string& shown_as = {});

}  // namespace lab
