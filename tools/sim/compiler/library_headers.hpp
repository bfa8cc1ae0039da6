// Finds the slow library headers that a file is sure to include, so that they can be read ahead.
#pragma once

#include <initializer_list>
#include <set>
#include <string>
#include <string_view>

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

// The headers of the C++ library that are both slow to read and often included.
inline const std::initializer_list<std::string_view> usual_library_headers = {
    "algorithm", "chrono",   "filesystem", "fstream",       "functional",
    "iomanip",   "iostream", "map",        "memory",        "random",
    "set",       "sstream",  "string",     "unordered_map", "vector"};

// It follows only the #include lines with which a file begins, as no macro can hide those.
LibraryHeaders library_headers_of(const std::string& path, const Arguments& preprocessor_options);

}  // namespace cudasim::compiler
