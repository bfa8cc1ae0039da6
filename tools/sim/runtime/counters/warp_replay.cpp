#include "warp_replay.hpp"

namespace cudasim::counters {
namespace {

template <typename Visit>
void for_each_lane(std::uint32_t lanes, Visit visit) {
  for (; lanes != 0; lanes &= lanes - 1) visit(static_cast<unsigned>(__builtin_ctz(lanes)));
}

}  // namespace

WarpReplay::WarpReplay(const InstructionTable& table, ThreadTrace* lanes, unsigned lane_count)
    : table_(table), lanes_(lanes) {
  for (unsigned lane = 0; lane < lane_count; ++lane) {
    waiting_ |= 1U << lane;
    fetch(lane);
  }
}

bool WarpReplay::advance() {
  if (waiting_ == 0) return false;
  instruction_ = earliest();
  request_.lanes = 0;
  for_each_lane(waiting_, [this](unsigned lane) {
    if (next_[lane].instruction != instruction_) return;
    request_.lanes |= 1U << lane;
    request_.addresses[lane] = next_[lane].address;
    fetch(lane);
  });
  return true;
}

InstructionId WarpReplay::earliest() const {
  InstructionId best = next_[__builtin_ctz(waiting_)].instruction;
  for_each_lane(waiting_, [&](unsigned lane) {
    const InstructionId other = next_[lane].instruction;
    if (other != best && table_.precedes(other, best)) best = other;
  });
  return best;
}

void WarpReplay::fetch(unsigned lane) {
  if (!lanes_[lane].steps().pop(next_[lane])) waiting_ &= ~(1U << lane);
}

}  // namespace cudasim::counters
