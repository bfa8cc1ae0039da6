// What stands in for a cubin, a fat binary or PTX: see cudasim/module_abi.h.
#pragma once

#include <string>
#include <vector>

namespace cudasim::compiler {

// Replaces the shared object at `path` with its image.
void turn_into_image(const std::string& path, const std::vector<std::string>& queried_symbols);

}  // namespace cudasim::compiler
