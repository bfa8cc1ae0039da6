// Every load, store and atomic of a kernel passes through here.
#pragma once

#include "checks/access.hpp"
#include "execution/fibers.hpp"

namespace cudasim {

// A thread's own variables and the kernel's arguments need no check, and are most of what is seen.
inline bool is_private(std::uintptr_t address, AccessKind kind) {
  return fibers::stacks.holds(address) ||
         (kind == AccessKind::load &&
          address - address_of(running.call->arguments) < running.call->argument_bytes);
}

// Returns only if the access can go ahead.
void check_kernel_access(const Access& access);

[[noreturn]] void stop_at_misaligned_access(std::uintptr_t address, std::size_t alignment,
                                            Caller caller);

}  // namespace cudasim
