// Builds a program for the simulator and runs it with the counters on.
#pragma once

#include <string>

#include "build/stages.hpp"
#include "commands/job.hpp"

namespace lab {

struct CountedRun {
  Outcome outcome;
  std::string report;  // the simulator's JSON; empty if the program did not get that far
};

// With Streams::inherit, the compiler's warnings are printed before the program starts.
CountedRun run_counted(const Program& program, RunOptions options, Streams streams);

}  // namespace lab
