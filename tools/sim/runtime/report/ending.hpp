// However the program ends, its findings are told.
#pragma once

namespace cudasim {

// Adds the findings that show only at the end, and makes the exit status 1 if there are any.
void end_normally(int status);

// For a program that cannot go on. With checks off and nothing to tell, it crashes as it would
// have.
[[noreturn]] void end_as_crashed();

}  // namespace cudasim
