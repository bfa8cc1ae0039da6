#include "pytorch.hpp"

#include <fmt/format.h>

#include <sstream>

#include "support/environment.hpp"
#include "support/process.hpp"

namespace bench {

std::vector<Race> with_peers(const std::vector<PeerRace>& races, const std::string& output) {
  std::vector<Race> result;
  for (const PeerRace& ours : races) {
    Race& race = result.emplace_back(ours.race);
    std::istringstream lines(output);
    std::string work;
    Timing peer = race.timings.back();
    while (std::getline(lines >> work >> std::ws, peer.name, '\t') >> peer.milliseconds) {
      if (work != ours.work) continue;
      race.timings.push_back(peer);
      for (const Target& target : ours.targets) {
        if (target.rivals.front() == peer.name) race.targets.push_back(target);
      }
    }
  }
  return result;
}

void append_with_pytorch(std::vector<Race>& races, const std::vector<PeerRace>& ours) {
  lab::ProcessResult peers;
  if (const auto python = lab::find_program("python3")) {
    lab::Command command({*python, PYTORCH_PEERS});
    for (const PeerRace& race : ours) command.argv.push_back(race.work);
    peers = lab::run_process(command);
  }
  if (!peers.ok() || peers.out.empty()) {
    fmt::print(stderr,
               "{}python3 has no PyTorch that works on this card, so {} has no such rival.\n",
               peers.err, ours.front().race.work);
  }
  for (const Race& race : with_peers(ours, peers.out)) races.push_back(race);
}

}  // namespace bench
