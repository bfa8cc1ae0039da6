// What a GPU does for one instruction of optimised IR, or for one of CUDA's own functions.
#pragma once

#include "cudasim/effort.h"
#include "ir/helpers.hpp"

namespace cudasim::compiler {

// Loads, stores and their addresses are not priced here.
Effort effort_of(const Instruction& instruction);

// Until its result can be used.
double cycles_of(const Instruction& instruction, const Effort& effort);

// Our headers spell out in many instructions what a GPU does in one, such as adding two halves.
// This gives the outermost place in such a function that led to the instruction, or null.
const DILocation* emulation_around(const Instruction& instruction);

// Line tables keep only a function's name, so this first adds to it the type that sets its cost.
void name_emulations_by_type(Module& module);

Effort effort_of_emulated(const DISubprogram& function);

}  // namespace cudasim::compiler
