#pragma once

#include "support/error.hpp"
#include "support/files.hpp"

namespace lab {

// Copies the course that came with this program into a folder that is new or empty.
Status init(const fs::path& folder);

}  // namespace lab
