#include "results.hpp"

#include <algorithm>
#include <stdexcept>

namespace bench {
namespace {

Timing fastest_of(const std::vector<std::string>& names, const Race& race) {
  std::vector<Timing> named;
  for (const std::string& name : names) {
    const auto found = std::find_if(race.timings.begin(), race.timings.end(),
                                    [&](const Timing& timing) { return timing.name == name; });
    if (found == race.timings.end()) throw std::out_of_range(name + " was not timed");
    named.push_back(*found);
  }
  return *std::min_element(named.begin(), named.end(), [](const Timing& a, const Timing& b) {
    return a.milliseconds < b.milliseconds;
  });
}

}  // namespace

std::vector<Verdict> judge(const Results& results) {
  std::vector<Verdict> verdicts;
  for (const Race& race : results.races) {
    for (const Target& target : race.targets) {
      const bool has_others =
          std::any_of(race.targets.begin(), race.targets.end(),
                      [&](const Target& other) { return other.ours != target.ours; });
      verdicts.push_back({race.work, fastest_of({target.ours}, race),
                          fastest_of(target.rivals, race), target.least_ratio,
                          has_others ? race.work + ", " + target.ours : race.work});
    }
  }
  return verdicts;
}

}  // namespace bench
