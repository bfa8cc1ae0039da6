// CUDA's rules on what may call what, which a host compiler does not know.
#pragma once

#include <vector>

#include "launches.hpp"
#include "outline.hpp"
#include "source.hpp"

namespace cudasim::compiler {

// Throws a Refusal at the first call that nvcc is certain to reject. A name that could mean more
// than one thing gets the benefit of the doubt.
void check_calls(const Source& source, const Outline& outline, const std::vector<Launch>& launches);

}  // namespace cudasim::compiler
