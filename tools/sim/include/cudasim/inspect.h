// For test harnesses: steers and questions the simulator from inside the program.
#pragma once

#include <stddef.h>

namespace cudasim {

// Makes the n-th runtime call or launch from now (1 is the next) fail, without a finding; 0
// cancels. Calls that release something or only read the last error neither count nor fail.
void fail_call(unsigned n);

// The cudaError_t that the last fail_call brought about, or 0 if that call has not come yet.
int injected_error();

// Allocations, registrations, streams and events that have not been released.
size_t live_resources();

// Findings so far.
size_t finding_count();

// Puts an entry of kind "mark" on the report's timeline.
void mark(const char* label);

}  // namespace cudasim
