// Accesses that miss every live buffer, and the few of them that are allowed.
#pragma once

#include "checks/access.hpp"
#include "memory/buffer.hpp"

namespace cudasim {

// Reports an access near a buffer but not inside it, or inside a freed one.
// Returns whether the access can go ahead without crashing.
bool report_missed_buffer(const Buffer& buffer, const Access& access);

// A kernel's access outside every buffer. Stops the kernel unless a GPU would allow it. Returns the
// buffer if the address turns out to be a static variable of device code.
Buffer* check_outside_buffers(const Access& access);

// The next store is the one that initialises a `__shared__` variable's reference.
void expect_shared_reference();

}  // namespace cudasim
