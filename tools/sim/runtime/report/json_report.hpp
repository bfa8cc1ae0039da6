// The run as data, for other tools. docs/simulator.md describes the format.
#pragma once

namespace cudasim {

// `exited` tells a program that ran to its end from one that crashed or was stopped.
void write_json_report(const char* path, bool exited);

}  // namespace cudasim
