// Finds the sum that was never zeroed. The compilers do not instrument a kernel's local variables.
#pragma once

#include "edits.hpp"
#include "outline.hpp"
#include "source.hpp"

namespace cudasim::compiler {

// Where `float sum;` is followed by a statement that only ever updates it, as `sum += x` does,
// tells the runtime just before the update. Anything less certain is left alone.
void mark_unset_locals(const Source& source, const Outline& outline, Edits& edits);

}  // namespace cudasim::compiler
