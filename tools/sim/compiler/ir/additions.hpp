// What the front end and our passes add to a kernel's own code, and how a copy gets rid of it.
#pragma once

#include <cstdint>

#include "ir/helpers.hpp"

namespace cudasim::compiler {

enum class Addition : std::uint8_t {
  check,        // only checked code needs it
  corner_case,  // all code that runs needs it, where a GPU's own instruction does the same for free
};

// For a fill, or for a choice whose second value is the program's own. Calls are known by name.
void mark_as(Addition kind, Instruction& instruction);

// Removes those of this kind, and of the kinds before it.
void remove_additions(Function& function, Addition last_kind);

bool is_check(const Instruction& instruction);

// Whether it is an added call that tells of a mistake, from a branch that is there only for it.
bool is_in_branch_of_its_own(const Instruction& instruction);

}  // namespace cudasim::compiler
