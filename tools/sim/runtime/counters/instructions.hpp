// The instructions that a kernel would have with all its calls inlined, and their order.
#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <tuple>
#include <vector>

#include "../observer.hpp"

namespace cudasim::counters {

// Dense, from 1; 0 is the kernel's thread itself, which nothing calls.
using InstructionId = std::uint32_t;

enum class Role : std::uint8_t { call, access, loop_end, warp_barrier, region };

struct Operation {
  Role role = Role::call;
  AccessKind kind = AccessKind::load;
  Space space = Space::global;
  bool is_volatile = false;
  std::uint32_t bytes = 0;
  std::uint32_t width = 0;  // of the pieces in which a GPU moves those bytes: 1, 2, 4, 8 or 16
  std::uint32_t row_bytes = 0;
  MatrixAccess matrix = MatrixAccess::none;

  // Whether shared memory can serve two lanes that want the same element as one.
  bool pairs_lanes() const { return kind == AccessKind::load && matrix == MatrixAccess::none; }
};

// A site, and what only a run can tell of it.
struct InstructionKey {
  CodeSite* site = nullptr;
  InstructionId caller = 0;
  std::uint32_t bytes = 0;
  Space space = Space::global;

  auto fields() const { return std::tie(site, caller, bytes, space); }
  bool operator<(const InstructionKey& other) const { return fields() < other.fields(); }
};

struct Instruction {
  InstructionKey key;
  Operation operation;
  // The calls that lead here, outermost first, and then the site in the last function.
  std::vector<const CodeSite*> position;

  // With its neighbours, where nvcc would make one access of them.
  Operation joined() const;

  SiteId site() const { return site_of(*key.site); }
};

class InstructionTable {
 public:
  // A site has the same role and kind each time.
  InstructionId find_or_add(const InstructionKey& key, Role role, AccessKind kind = {}) {
    const Recent& recent = recent_[slot_of(key)];
    if (recent.key.fields() == key.fields()) return recent.id;
    return look_up(key, role, kind);
  }

  const Instruction& operator[](InstructionId id) const { return instructions_[id]; }

  bool precedes(InstructionId first, InstructionId second) const {
    return instructions_[first].position < instructions_[second].position;
  }

 private:
  static constexpr std::size_t recent_count = 2048;

  struct Recent {
    InstructionKey key;
    InstructionId id = 0;
  };

  static std::size_t slot_of(const InstructionKey& key) {
    const std::size_t number = reinterpret_cast<std::uintptr_t>(key.site) / sizeof(CodeSite);
    return (number + std::size_t{key.caller} * 61) % recent_count;
  }

  InstructionId look_up(InstructionKey key, Role role, AccessKind kind);
  InstructionId enclosing_call(const InstructionKey& key) const;

  std::vector<Instruction> instructions_{1};
  std::map<InstructionKey, InstructionId> ids_;
  std::array<Recent, recent_count> recent_{};  // spares every access the map's search
};

}  // namespace cudasim::counters
