#include "thread_trace.hpp"

#include "request.hpp"

namespace cudasim::counters {
namespace {

// What a frame pointer points to, on x86-64 and on AArch64.
struct FrameRecord {
  std::uintptr_t caller_frame;
  std::uintptr_t return_address;
};

std::uintptr_t number_of(const void* pointer) { return reinterpret_cast<std::uintptr_t>(pointer); }

}  // namespace

void ThreadTrace::basic_block(const void* pc, const void* frame) {
  Call& call = call_of(frame);
  if (number_of(pc) <= call.last_pc) {
    steps_.push({table_->loop_end(instruction_of(call), number_of(pc), call.last_pc)});
  }
  call.last_pc = number_of(pc);
}

void ThreadTrace::access(const ObservedAccess& access) {
  Call& call = call_of(access.frame);
  call.last_pc = number_of(access.pc);
  const Operation operation{Role::access,       access.kind,  access.space,
                            access.is_volatile, access.bytes, access.width};
  const InstructionId id =
      table_->find_or_add({instruction_of(call), call.last_pc, operation}, access.site);
  // Atomics are only counted, and their scattered offsets would fill the queue.
  const bool is_atomic = access.kind == AccessKind::atomic;
  steps_.push({id, address_in(access.buffer, is_atomic ? 0 : access.offset)});
}

void ThreadTrace::warp_barrier() {
  if (calls_.empty()) return;
  Call& call = calls_.back();
  steps_.push({table_->find_or_add({instruction_of(call), call.last_pc, {Role::warp_barrier}})});
}

// Nothing reports a return, so calls that have ended are recognised by their frames: the stack
// grows downwards.
ThreadTrace::Call& ThreadTrace::call_of(const void* frame) {
  const auto& record = *static_cast<const FrameRecord*>(frame);
  const auto drop_calls_below = [this](std::uintptr_t limit) {
    while (!calls_.empty() && calls_.back().frame < limit) calls_.pop_back();
  };
  drop_calls_below(number_of(frame));
  if (!calls_.empty() && calls_.back().frame == number_of(frame) &&
      calls_.back().return_address == record.return_address) {
    return calls_.back();
  }
  drop_calls_below(record.caller_frame);
  if (!calls_.empty() && calls_.back().frame == record.caller_frame) {
    calls_.back().last_pc = record.return_address;
  }
  calls_.push_back(
      {number_of(frame), record.return_address, 0, calls_.empty() ? 0 : not_looked_up});
  return calls_.back();
}

InstructionId ThreadTrace::instruction_of(Call& call) {
  Call* known = &call;
  while (known->instruction == not_looked_up) --known;
  for (; known != &call; ++known) {
    Call& callee = known[1];
    callee.instruction = table_->find_or_add({known->instruction, callee.return_address, {}});
  }
  return call.instruction;
}

}  // namespace cudasim::counters
