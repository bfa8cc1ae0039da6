// What is kept of a launch, and its form in the report.
#pragma once

#include <cstdint>
#include <map>
#include <nlohmann/json_fwd.hpp>
#include <string>
#include <vector>

#include "../observer.hpp"
#include "access_tally.hpp"
#include "cudasim/counts.h"
#include "cudasim/effort.h"
#include "instructions.hpp"

namespace cudasim::counters {

struct BufferUse {
  std::uint64_t bytes_read = 0;
  std::uint64_t bytes_written = 0;
  std::uint64_t reading_threads = 0;
  std::uint64_t writing_threads = 0;
  std::uint64_t most_bytes_by_one_thread = 0;
  // The rest is known only where work is counted.
  std::uint64_t sectors = 0;                            // that it has
  std::uint64_t sectors_read = 0, sectors_written = 0;  // different ones
  std::uint64_t scattered_sectors =
      0;  // fetched by requests that share little with their neighbours
};

// One load or store instruction.
struct AccessRecord {
  SiteId site;
  Operation operation;
  Traffic traffic;
};

struct LaunchRecord {
  std::string name;
  const Kernel* kernel = nullptr;
  SiteId site = 0;
  LaunchShape shape;
  bool approximate = false;
  std::uint64_t counted_blocks = 0;  // 0 unless they are only a sample
  Delay delay;                       // of each block's slowest warps, added up
  std::uint64_t busiest_line_atomics = 0;
  Counts totals;
  std::map<std::uint32_t, BufferUse> buffers;
  std::map<SiteId, Counts> sites;
  std::vector<AccessRecord> accesses;

  bool counts_work() const { return kernel->counts_work(); }
  void add(const AccessRecord& access);

  // From the counts of a sample of its blocks to those of them all.
  void extrapolate(double factor);
};

nlohmann::json to_report(const std::vector<LaunchRecord>& launches);

}  // namespace cudasim::counters
