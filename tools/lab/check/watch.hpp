// watch on a terminal: one screen, with a key for everything that the student needs.
#pragma once

#include "check/commands.hpp"
#include "check/desk.hpp"

namespace lab {

// Returns when the student quits, or asks for the next exercise and none is left.
void watch_on_screen(Desk& desk, const Exercise& first, const CheckOptions& options);

}  // namespace lab
