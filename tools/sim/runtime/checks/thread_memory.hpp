// Mistakes with a thread's own variables, whose accesses are otherwise not checked.
#pragma once

#include "execution/running.hpp"

namespace cudasim {

void report_atomic_on_local(Caller caller);

}  // namespace cudasim
