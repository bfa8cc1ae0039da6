// One load, store or atomic of the program, announced just before it happens.
#pragma once

#include <cstddef>
#include <cstdint>

#include "execution/running.hpp"
#include "observer.hpp"

namespace cudasim {

enum class Manner : std::uint8_t {
  plain,
  volatile_access,
  atomic,
  handover,  // atomicCAS and atomicExch, of which locks and retry loops are made
};

// What the compiler tells of the accessed type's alignment.
enum class Alignment : std::uint8_t { natural, less, unknown };

// Rarely run code takes it by value: while its address is not taken, it stays in registers.
struct Access {
  std::uintptr_t address;
  std::size_t bytes;
  AccessKind kind;
  Manner manner;
  Alignment alignment;
  Caller caller;  // empty for what a runtime call does on the program's behalf

  bool reads() const { return kind != AccessKind::store; }
  bool writes() const { return kind != AccessKind::load; }
  const char* noun() const {
    return kind == AccessKind::atomic ? "atomic" : writes() ? "write" : "read";
  }
  SiteId site() const { return caller.pc != nullptr ? site_at(caller.pc) : calling_site(); }
};

}  // namespace cudasim
