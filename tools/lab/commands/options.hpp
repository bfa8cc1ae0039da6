#pragma once

#include "cli/command.hpp"
#include "commands/run.hpp"

namespace lab {

// The options of every command that builds and runs a program. `options` must outlive `command`.
void add_program_options(CLI::App& command, RunOptions& options);

}  // namespace lab
