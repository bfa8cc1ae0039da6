// Recognises the parts of CUDA that are not simulated. Each function throws a Refusal for the
// first.
#pragma once

#include <string>
#include <vector>

#include "launches.hpp"
#include "outline.hpp"
#include "source.hpp"

namespace cudasim::compiler {

// Needs the #include lines that the preprocessor's -dI keeps.
void refuse_unsupported_headers(const Source& source);

void refuse_unsupported_code(const Source& source, const Outline& outline,
                             const std::vector<Launch>& launches);

// Looks at the names on the first line that a failed compilation complains of. Asking only then
// leaves a program free to call a variable of its own `cudaArray`.
void refuse_unsupported_names(const std::string& compiler_messages);

}  // namespace cudasim::compiler
