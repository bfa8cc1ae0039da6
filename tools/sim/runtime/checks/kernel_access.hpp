// Every load, store and atomic of a kernel passes through here.
#pragma once

#include "checks/access.hpp"
#include "checks/stray_access.hpp"
#include "execution/fibers.hpp"

namespace cudasim {

// A thread's own variables, and constants, are much of what is seen.
inline bool needs_no_check(std::uintptr_t address, AccessKind kind) {
  return !arena::range.holds(address) &&
         (fibers::stacks.holds(address) ||
          (kind == AccessKind::load &&
           (ReadableConstants::hold(address) ||
            address - address_of(running.call->arguments) < running.call->argument_bytes)));
}

// Returns only if the access can go ahead.
void check_kernel_access(const Access& access);

// The same for a plain int or float, compiled apart so that most tests on the access fold away.
template <AccessKind Kind>
void check_kernel_word_access(std::uintptr_t address, Caller caller);

[[noreturn]] void stop_at_misaligned_access(std::uintptr_t address, std::size_t alignment,
                                            Caller caller);

}  // namespace cudasim
