// The report that a simulated program writes when CUDASIM_REPORT names a file.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

// By their paths, as the simulator's other headers would hide a real toolkit's.
#include "../../sim/include/cudasim/cards.h"
#include "../../sim/include/cudasim/counts.h"
#include "support/files.hpp"
#include "support/process.hpp"

namespace lab {

struct Finding {
  std::string kind;
  std::string file;
  int line = 0;
  std::string text;  // as the simulator would print it
};

struct Buffer {
  std::uint64_t id = 0;
  std::string kind;  // device, pinned, managed, registered, symbol or shared
  std::string name;
  std::uint64_t bytes = 0;
  std::string file;
  int line = 0;
  bool freed = false;
  bool constant = false;  // a __constant__ variable
};

struct TimelineEntry {
  std::uint64_t id = 0;
  std::string kind;  // such as kernel, copy or host_wait
  std::string name;
  std::optional<std::uint64_t> stream;  // 0 is the default stream; none for the host's entries
  std::string file;
  int line = 0;
  std::vector<std::uint64_t> after;  // the entries that it directly waits for

  // Copies and memsets. Buffer 0 is pageable memory.
  std::uint64_t bytes = 0;
  std::string direction;  // such as host_to_device
  std::uint64_t source = 0;
  bool blocks_host = false;

  std::optional<std::size_t> launch;  // of a kernel: its index in Report::kernels
  bool order_dependent = false;       // of a kernel: its threads can tell who ran first
};

using Counters = cudasim::Counts;

struct AccessCost {
  std::uint64_t requests = 0;
  std::uint64_t sectors = 0;
  std::uint64_t bytes_used = 0;
  std::uint64_t conflicts = 0;
  std::uint64_t waste = 0;  // the conflicts, or the sectors beyond those that the used bytes fill
};

struct WarpRequest {
  std::uint64_t block = 0;
  std::uint64_t warp = 0;
  std::array<std::optional<std::uint64_t>, 32> offsets;  // in bytes; none for an idle lane
  std::size_t lanes_together = 32;                       // that shared memory serves at a time
  AccessCost cost;

  [[nodiscard]] std::size_t lane_count() const {
    return offsets.size() - std::count(offsets.begin(), offsets.end(), std::nullopt);
  }
};

// One load or store instruction.
struct LineAccess {
  std::string kind;             // load or store
  std::string space;            // global or shared
  std::uint64_t bytes = 0;      // per lane
  std::uint64_t width = 0;      // of the pieces in which those move, one per request
  std::uint64_t row_bytes = 0;  // of the array of arrays that it indexes, if any
  std::string matrix;           // wmma or ldmatrix, if it is for tensor cores
  AccessCost cost;
  WarpRequest worst;
  WarpRequest last;

  [[nodiscard]] bool is_shared() const { return space == "shared"; }
};

struct LineCounters {
  std::string file;
  int line = 0;
  Counters counters;
  std::vector<LineAccess> accesses;
};

struct BufferTraffic {
  std::uint64_t id = 0;
  std::uint64_t bytes_read = 0;
  std::uint64_t bytes_written = 0;
  std::uint64_t reading_threads = 0;
  std::uint64_t writing_threads = 0;
  std::uint64_t most_bytes_by_one_thread = 0;
  std::uint64_t sectors_read = 0, sectors_written = 0;  // different ones
  std::uint64_t scattered_sectors = 0;
};

// What a launch would need of a GPU, besides its counts.
struct Needs {
  std::string symbol;
  std::uint64_t registers = 0;                       // for a thread, if nothing limited them
  std::uint64_t thread_limit = 0, least_blocks = 0;  // from __launch_bounds__
  std::uint64_t shared_bytes = 0;                    // for a block
  // Of each block's slowest warps, added up: waiting for results, for global memory, and for the
  // part of that which is not in the L1 cache.
  double cycles = 0, trips = 0, far_trips = 0;
  std::uint64_t busiest_line_atomics = 0;
};

struct KernelLaunch {
  std::string name;
  std::string file;
  int line = 0;
  std::array<std::uint64_t, 3> grid{};
  std::array<std::uint64_t, 3> block{};
  Counters counters;
  std::vector<LineCounters> lines;
  std::vector<BufferTraffic> buffers;
  bool approximate = false;
  std::optional<Needs> needs;        // only if its work was counted
  std::uint64_t counted_blocks = 0;  // 0 unless they were only a sample

  [[nodiscard]] std::uint64_t blocks() const { return grid[0] * grid[1] * grid[2]; }
  [[nodiscard]] std::uint64_t threads_per_block() const { return block[0] * block[1] * block[2]; }
};

struct Report {
  bool exited = false;  // by exit() or by returning from main()
  std::string device;
  std::vector<Finding> findings;
  std::vector<Finding> warnings;
  std::vector<Buffer> buffers;
  std::vector<TimelineEntry> timeline;
  std::vector<KernelLaunch> kernels;  // only with counters on
};

// Lets the counters group the accesses of a divergent warp as a GPU does.
inline constexpr const char* counting_flag = "-fsanitize-coverage=trace-pc";

// With the first, they count instructions too. With the second, they also take neighbouring
// accesses for one where nvcc would join them.
inline constexpr const char* work_counting_flag = "--count-work";
inline constexpr const char* joining_flag = "--join-accesses";

struct SimulatorOptions {
  bool checks = true;
  bool counters = false;
  fs::path report;  // if given, findings go there and are not printed
};

// Sets the variables that a simulated program reads.
void configure_simulator(Command& command, const SimulatorOptions& options);

}  // namespace lab
