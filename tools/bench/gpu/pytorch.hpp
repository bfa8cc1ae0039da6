// Rivals from PyTorch, which pytorch_peers.py times in a process of its own.
#pragma once

#include <string>
#include <vector>

#include "results.hpp"

namespace bench {

// A race that has been run, and what PyTorch is to do beside it.
struct PeerRace {
  Race race;
  std::string work;  // as pytorch_peers.py takes it
  std::vector<Target> targets;
};

// Adds the timings in the script's output to their races, and each target whose rival was timed.
std::vector<Race> with_peers(const std::vector<PeerRace>& races, const std::string& output);

// Where PyTorch is not installed or fails, it says so and appends the races as they are.
void append_with_pytorch(std::vector<Race>& races, const std::vector<PeerRace>& ours);

}  // namespace bench
