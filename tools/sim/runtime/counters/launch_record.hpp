// What is kept of a launch, and its form in the report.
#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <nlohmann/json_fwd.hpp>
#include <string>
#include <vector>

#include "../observer.hpp"
#include "access_tally.hpp"
#include "instructions.hpp"

namespace cudasim::counters {

enum class Counter : std::uint8_t {
  load_requests,
  load_sectors,
  load_bytes_used,
  store_requests,
  store_sectors,
  store_bytes_used,
  shared_load_requests,
  shared_load_conflicts,
  shared_store_requests,
  shared_store_conflicts,
  global_atomics,
  shared_atomics,
  barriers,
  shuffles,
};

struct Counts {
  std::array<std::uint64_t, static_cast<std::size_t>(Counter::shuffles) + 1> values{};

  std::uint64_t& operator[](Counter counter) { return values[static_cast<std::size_t>(counter)]; }
  Counts& operator+=(const Counts& other);
};

struct BufferUse {
  std::uint64_t bytes_read = 0;
  std::uint64_t bytes_written = 0;
  std::uint64_t reading_threads = 0;
  std::uint64_t writing_threads = 0;
  std::uint64_t most_bytes_by_one_thread = 0;
};

// One load or store instruction.
struct AccessRecord {
  SiteId site;
  Operation operation;
  Traffic traffic;
};

struct LaunchRecord {
  std::string name;
  SiteId site = 0;
  LaunchShape shape;
  bool approximate = false;
  Counts totals;
  std::map<std::uint32_t, BufferUse> buffers;
  std::map<SiteId, Counts> sites;
  std::vector<AccessRecord> accesses;

  void add(const AccessRecord& access);
};

nlohmann::json to_report(const std::vector<LaunchRecord>& launches);

}  // namespace cudasim::counters
