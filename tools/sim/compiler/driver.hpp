// The steps from source files to an object file, a module or a program.
#pragma once

#include "command_line.hpp"
#include "refusal.hpp"
#include "toolchain.hpp"

namespace cudasim::compiler {

// Prints the compiler's messages on standard error. Throws a Refusal in their place where it can
// say more.
ExitStatus build(const Toolchain& toolchain, const CommandLine& line);

}  // namespace cudasim::compiler
