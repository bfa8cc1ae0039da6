// --mine: a stage whose exercise NAME has a passing answer is built with that in place of NAME.cu.
#pragma once

#include "build/stages.hpp"

namespace lab {

// Checks each answer as it is now, and says on standard error which are used. Leaves the student's
// progress alone. Throws an Error if no exercise of the stage replaces a file.
Program with_passing_answers(Program stage);

}  // namespace lab
