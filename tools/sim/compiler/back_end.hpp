// From what Clang made of one source file to its object file.
#pragma once

#include <string>
#include <vector>

#include "options.hpp"

namespace cudasim::compiler {

struct Bitcode {
  std::string host;
  std::string device;  // empty for plain C++
};

// Throws a Refusal for device code that nvcc would reject or that is not simulated. Returns the
// answers to a module's name queries.
std::vector<std::string> write_object(const Bitcode& bitcode, const CodeOptions& options,
                                      const std::string& path);

}  // namespace cudasim::compiler
