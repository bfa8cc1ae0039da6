// The full check of a kernel's load, store or atomic. Each returns only if it can go ahead.
#pragma once

#include "checks/access.hpp"

namespace cudasim {

// Of a block that is not watched, only what would make a GPU fail is checked.
void check_kernel_access(const Access& access);

// For a site that has a fast path.
void check_and_open_window(const Access& access);

// Returns whether another processor thread may be updating the same address.
bool check_atomic(const Access& access);

}  // namespace cudasim
