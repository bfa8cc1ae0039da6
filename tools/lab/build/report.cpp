#include "build/report.hpp"

namespace lab {

void configure_simulator(Command& command, const SimulatorOptions& options) {
  command.environment["CUDASIM_CHECKS"] = options.checks ? "1" : "0";
  command.environment["CUDASIM_COUNTERS"] = options.counters ? "1" : "0";
  if (!options.report.empty()) command.environment["CUDASIM_REPORT"] = fs::absolute(options.report);
}

}  // namespace lab
