// Finds variables in CUDA's memory spaces, and hands them to the runtime.
#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "edits.hpp"
#include "outline.hpp"
#include "source.hpp"

namespace cudasim::compiler {

enum class Memory : std::uint8_t { shared, device, constant, managed };

struct VariableDeclaration {
  Range tokens;           // up to the semicolon
  std::size_t qualifier;  // the word that says which memory
  Memory memory;
  bool is_extern;
  std::vector<std::size_t> names;
};

// Throws a Refusal for a declaration that CUDA does not allow or that is not simulated.
std::vector<VariableDeclaration> find_variables(const Source& source, const Outline& outline);

// Makes `__shared__` variables references into the runtime's memory, and registers the others.
void rewrite_variables(const Source& source, const std::vector<VariableDeclaration>& declarations,
                       Edits& edits);

// Makes a `__shared__` variable an ordinary one, about which a compiler has plain things to say.
void rewrite_variable_as_static(const Source& source, const VariableDeclaration& declaration,
                                Edits& edits);

}  // namespace cudasim::compiler
