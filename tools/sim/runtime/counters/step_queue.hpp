// The steps that one thread has taken and its warp has not yet replayed.
#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "instructions.hpp"

namespace cudasim::counters {

struct Step {
  InstructionId instruction = 0;
  std::uint64_t address = 0;
};

// Guesses that each instruction is followed by the same one as last time, and that its address
// moves on by the same stride.
class StepPredictor {
 public:
  Step guess() const;
  void learn(const Step& step);

 private:
  struct History {
    InstructionId successor = 0;
    std::uint64_t address = 0;
    std::uint64_t stride = 0;
  };

  std::vector<History> histories_{1};
  InstructionId last_ = 0;
};

// Filled, and then emptied before it is filled again. The first steps are stored as they are. Of
// the others only those that a predictor gets wrong are, so a regular loop takes no room.
class StepQueue {
 public:
  void push(const Step& step) {
    if (plain_.size() < plain_limit) {
      plain_.push_back(step);
    } else {
      pack(step);
    }
  }

  // False when no step is left.
  bool pop(Step& step) {
    if (plain_read_ < plain_.size()) {
      step = plain_[plain_read_++];
      return true;
    }
    if (!packed_.runs.empty() && unpack(step)) return true;
    plain_.clear();
    plain_read_ = 0;
    return false;
  }

  std::size_t packed_bytes() const { return packed_.runs.size() * sizeof(Run); }

 private:
  static constexpr std::size_t plain_limit = 512;

  // A step that was not guessed, and those after it that were.
  struct Run {
    std::uint64_t address;
    InstructionId instruction;
    std::uint32_t length;
  };

  struct Packed {
    std::vector<Run> runs;
    StepPredictor writer;
    StepPredictor reader;
    std::size_t runs_read = 0;
    std::uint32_t steps_read = 0;  // of the present run
  };

  void pack(const Step& step);
  bool unpack(Step& step);

  std::vector<Step> plain_;
  std::size_t plain_read_ = 0;
  Packed packed_;
};

}  // namespace cudasim::counters
