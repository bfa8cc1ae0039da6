// Accesses that miss every live buffer, and the few of them that are allowed.
#pragma once

#include <array>

#include "checks/access.hpp"
#include "memory/buffer.hpp"

namespace cudasim {

// A cache of what `check_outside_buffers` has allowed. Every use of a `__shared__` variable starts
// by reading its reference, so a hit has to be quick.
class ReadableConstants {
 public:
  static bool hold(std::uintptr_t address) { return entry(address) == ~address; }
  static void add(std::uintptr_t address) { entry(address) = ~address; }

 private:
  // Complemented, so that an empty entry does not stand for null.
  static std::uintptr_t& entry(std::uintptr_t address) {
    static std::array<std::uintptr_t, 1024> entries;
    return entries[address / 4 % entries.size()];
  }
};

// Reports an access near a buffer but not inside it, or inside a freed one.
// Returns whether the access can go ahead without crashing.
bool report_missed_buffer(const Buffer& buffer, Access access);

// A kernel's access outside every buffer. Stops the kernel unless a GPU would allow it. Returns the
// buffer if the address turns out to be a static variable of device code.
Buffer* check_outside_buffers(Access access);

// The next store is the one that initialises a `__shared__` variable's reference.
void expect_shared_reference();

}  // namespace cudasim
