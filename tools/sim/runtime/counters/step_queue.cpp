#include "step_queue.hpp"

#include <limits>

namespace cudasim::counters {

Step StepPredictor::guess() const {
  const InstructionId next = histories_[last_].successor;
  return {next, histories_[next].address + histories_[next].stride};
}

void StepPredictor::learn(const Step& step) {
  if (step.instruction >= histories_.size()) histories_.resize(step.instruction + 1);
  histories_[last_].successor = step.instruction;
  History& history = histories_[step.instruction];
  history.stride = step.address - history.address;
  history.address = step.address;
  last_ = step.instruction;
}

void StepQueue::pack(const Step& step) {
  std::vector<Run>& runs = packed_.runs;
  const Step guess = packed_.writer.guess();
  const bool guessed = guess.instruction == step.instruction && guess.address == step.address;
  if (guessed && !runs.empty() && runs.back().length < std::numeric_limits<std::uint32_t>::max()) {
    ++runs.back().length;
  } else {
    runs.push_back({step.address, step.instruction, 1});
  }
  packed_.writer.learn(step);
}

bool StepQueue::unpack(Step& step) {
  if (packed_.runs_read == packed_.runs.size()) {
    packed_ = {};
    return false;
  }
  const Run& run = packed_.runs[packed_.runs_read];
  step = packed_.steps_read == 0 ? Step{run.instruction, run.address} : packed_.reader.guess();
  packed_.reader.learn(step);
  if (++packed_.steps_read == run.length) {
    ++packed_.runs_read;
    packed_.steps_read = 0;
  }
  return true;
}

}  // namespace cudasim::counters
