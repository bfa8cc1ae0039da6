// The page under test, whose folder ctest names in the environment.
#pragma once

#include <string>

#include "support/environment.hpp"
#include "support/files.hpp"

namespace lab::lessons {

// From the root of the course.
inline fs::path page_folder() { return environment_variable("PAGE_FOLDER").value(); }

inline std::string read_beside_page(const fs::path& file) {
  return read_file(LAB_SOURCE_DIR / page_folder() / file);
}

inline std::string page_text() { return read_beside_page("README.md"); }

}  // namespace lab::lessons
