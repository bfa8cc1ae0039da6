// Finds the slow library headers that a file is sure to include, so that they can be read ahead.
#pragma once

#include <set>
#include <string>

#include "command_line.hpp"

namespace cudasim::compiler {

struct LibraryHeaders {
  std::set<std::string> names;
  // All that the compiler would read before the last of them. With the headers read ahead, this
  // could use what it has not included.
  std::string text_before;
  // The file would mean the same with library headers that it does not ask for.
  bool tolerates_others = false;
};

// The slow headers of the C++ library that most programs' own are among.
std::set<std::string> usual_library_headers();

// It follows only the #include lines with which a file begins, as no macro can hide those.
LibraryHeaders library_headers_of(const std::string& path, const Arguments& preprocessor_options);

}  // namespace cudasim::compiler
