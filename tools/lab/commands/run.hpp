#pragma once

#include <string>
#include <vector>

#include "build/stages.hpp"
#include "commands/run_options.hpp"
#include "support/error.hpp"

namespace lab {

// The stage, or the program made of the files, that the options name.
Program program_named(const RunOptions& options);

// Only a later part can check answers. It says here how --mine puts them into a stage.
void provide_answers(Program (*with_answers)(Program stage));

Status run(const RunOptions& options);

}  // namespace lab
