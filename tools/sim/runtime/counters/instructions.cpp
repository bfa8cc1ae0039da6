#include "instructions.hpp"

namespace cudasim::counters {
namespace {

// A GPU moves an element in pieces as large as the alignment that its compiler is sure of.
std::uint32_t piece_width(const InstructionKey& key) {
  return 1U << __builtin_ctzl(key.site->alignment | key.bytes);
}

}  // namespace

Operation Instruction::joined() const {
  Operation wide = operation;
  if (key.site->joined_bytes > wide.bytes) wide.bytes = wide.width = key.site->joined_bytes;
  return wide;
}

[[gnu::noinline]] InstructionId InstructionTable::look_up(InstructionKey key, Role role,
                                                          AccessKind kind) {
  InstructionId& id = ids_[key];
  // A recursive call is the same instruction at every depth, which keeps the table finite.
  if (id == 0 && role == Role::call) id = enclosing_call(key);
  if (id == 0) {
    id = static_cast<InstructionId>(instructions_.size());
    const std::uint32_t width = role == Role::access ? piece_width(key) : 0;
    const Operation operation{role,
                              kind,
                              key.space,
                              key.site->is_volatile != 0,
                              key.bytes,
                              width,
                              static_cast<std::uint32_t>(key.site->row_bytes),
                              key.site->matrix};
    instructions_.push_back({key, operation, instructions_[key.caller].position});
    instructions_.back().position.push_back(key.site);
  }
  recent_[slot_of(key)] = {key, id};
  return id;
}

InstructionId InstructionTable::enclosing_call(const InstructionKey& key) const {
  InstructionId call = key.caller;
  while (call != 0 && instructions_[call].key.site != key.site)
    call = instructions_[call].key.caller;
  return call;
}

}  // namespace cudasim::counters
