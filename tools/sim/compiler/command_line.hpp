// A compiler's arguments, sorted by the step that needs them.
#pragma once

#include <string>
#include <vector>

#include "options.hpp"

namespace cudasim::compiler {

using Arguments = std::vector<std::string>;

inline Arguments operator+(Arguments left, const Arguments& right) {
  left.insert(left.end(), right.begin(), right.end());
  return left;
}

struct CommandLine {
  Arguments sources;
  Arguments compile_options;
  Arguments preprocessor_options;  // -I, -D and the like
  Arguments dependency_options;    // -MD and the like
  Arguments link_arguments;        // in order, with the sources still in their places
  std::string output;              // empty if not given
  std::string module_extension;    // .cubin, .fatbin or .ptx, if a module is asked for
  bool links = true;
  CodeOptions code;
};

CommandLine parse_command_line(const Arguments& arguments);

bool is_cuda_source(const std::string& path);

}  // namespace cudasim::compiler
