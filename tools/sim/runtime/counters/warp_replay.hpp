// Puts the steps of a warp's lanes together into the requests that the warp makes.
#pragma once

#include <array>
#include <cstdint>

#include "instructions.hpp"
#include "request.hpp"
#include "thread_trace.hpp"

namespace cudasim::counters {

// The lanes that are furthest back in the program go first, and the others wait for them. So lanes
// that part at a branch meet again after it, and each turn of a loop ends before the next begins.
class WarpReplay {
 public:
  WarpReplay(const InstructionTable& table, ThreadTrace* lanes, unsigned lane_count);

  // Moves on to the next request. False when every lane's steps are used up.
  bool advance();

  InstructionId instruction() const { return instruction_; }
  const Request& request() const { return request_; }

 private:
  InstructionId earliest() const;
  void fetch(unsigned lane);

  const InstructionTable& table_;
  ThreadTrace* lanes_;
  std::uint32_t waiting_ = 0;  // the lanes that have a step in next_
  std::array<Step, warp_size> next_;
  InstructionId instruction_ = 0;
  Request request_;
};

}  // namespace cudasim::counters
