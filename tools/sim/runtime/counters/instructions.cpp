#include "instructions.hpp"

#include <algorithm>

namespace cudasim::counters {

InstructionId InstructionTable::loop_end(InstructionId caller, std::uintptr_t start,
                                         std::uintptr_t from) {
  const InstructionId id = find_or_add({caller, start, {Role::loop_end}});
  // A `continue` jumps back from the middle, so the end lies past the last of all such jumps.
  std::uintptr_t& end = instructions_[id].position.back();
  end = std::max(end, from + 1);
  return id;
}

InstructionId InstructionTable::look_up(const InstructionKey& key, SiteId site) {
  InstructionId& id = ids_[key];
  // A recursive call is the same instruction at every depth, which keeps the table finite.
  if (id == 0 && key.operation.role == Role::call) id = enclosing_call(key);
  if (id == 0) {
    id = static_cast<InstructionId>(instructions_.size());
    instructions_.push_back({key, site, instructions_[key.caller].position});
    instructions_.back().position.push_back(key.pc);
  }
  return id;
}

InstructionId InstructionTable::enclosing_call(const InstructionKey& key) const {
  InstructionId call = key.caller;
  while (call != 0 && instructions_[call].key.pc != key.pc) call = instructions_[call].key.caller;
  return call;
}

}  // namespace cudasim::counters
