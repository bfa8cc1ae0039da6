// Covers the two blind spots of the compilers' instrumentation, both about whole structs.
#pragma once

#include "edits.hpp"
#include "outline.hpp"
#include "source.hpp"

namespace cudasim::compiler {

// In device code, wraps operands in the functions of cudasim/struct_access.h:
// - GCC calls no hook for a struct that is passed by value, as in `length(points[i])`.
// - Clang does not check the alignment of a struct that is copied, as in `float4 v = quads[i]`.
void expose_struct_accesses(const Source& source, const Outline& outline, Edits& edits);

}  // namespace cudasim::compiler
