// Follows one thread through its calls and loops, and writes down the steps that its warp replays.
#pragma once

#include <cstdint>
#include <vector>

#include "../observer.hpp"
#include "instructions.hpp"
#include "step_queue.hpp"

namespace cudasim::counters {

class ThreadTrace {
 public:
  explicit ThreadTrace(InstructionTable& table) : table_(&table) {}

  void basic_block(const void* pc, const void* frame);
  void access(const ObservedAccess& access);
  void warp_barrier();
  void end() { calls_.clear(); }

  StepQueue& steps() { return steps_; }

 private:
  static constexpr InstructionId not_looked_up = ~InstructionId{0};

  struct Call {
    std::uintptr_t frame;
    std::uintptr_t return_address;
    std::uintptr_t last_pc;
    InstructionId instruction;  // looked up late, because most calls touch no memory
  };

  Call& call_of(const void* frame);
  InstructionId instruction_of(Call& call);

  InstructionTable* table_;
  std::vector<Call> calls_;
  StepQueue steps_;
};

}  // namespace cudasim::counters
