#include "check/activity.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <set>

#include "profile/appraisal.hpp"
#include "profile/wording.hpp"
#include "support/error.hpp"
#include "support/text.hpp"

namespace lab {
namespace {

double quotient(std::uint64_t a, std::uint64_t b) {
  return b == 0 ? 0 : static_cast<double>(a) / static_cast<double>(b);
}

// An upload from pageable memory does not wait for its stream, but the host must stage it first.
bool is_blocking_copy(const TimelineEntry& entry) {
  return entry.kind == "copy" && (entry.blocks_host || entry.source == 0);
}

bool holds_block_results(const KernelLaunch& launch, const BufferTraffic& buffer) {
  constexpr std::uint64_t warp_size = 32;
  constexpr std::uint64_t widest_result = 16;
  return launch.blocks() > 1 && launch.threads_per_block() >= warp_size && buffer.bytes_read == 0 &&
         buffer.writing_threads == launch.blocks() &&
         buffer.bytes_written <= widest_result * launch.blocks();
}

// The entries that must end before `pivot` starts, or may start only after it has ended. An entry
// waits only for earlier ones, so one pass each way finds them all.
std::set<std::uint64_t> ordered_with(const TimelineEntry& pivot,
                                     const std::vector<TimelineEntry>& timeline) {
  std::set<std::uint64_t> before = {pivot.id};
  for (auto entry = timeline.rbegin(); entry != timeline.rend(); ++entry) {
    if (before.count(entry->id) != 0) before.insert(entry->after.begin(), entry->after.end());
  }
  std::set<std::uint64_t> later = {pivot.id};
  const auto is_later = [&](std::uint64_t id) { return later.count(id) != 0; };
  for (const TimelineEntry& entry : timeline) {
    if (std::any_of(entry.after.begin(), entry.after.end(), is_later)) later.insert(entry.id);
  }
  before.merge(later);
  return before;
}

}  // namespace

bool bounds_work(const std::string& check) {
  const auto is_named = [&](const char* count) {
    return contains(check, fmt::format("\"{}\"", count));
  };
  return is_named("active_lanes") || is_named("occupancy") ||
         std::any_of(std::begin(cudasim::count_fields), std::end(cudasim::count_fields),
                     [&](const cudasim::CountField& field) {
                       return field.is_work && is_named(field.name);
                     });
}

std::vector<Activity> Activity::of_trials(const Report& report,
                                          const std::vector<TrialRecord>& trials) {
  std::vector<Activity> activities(trials.size(), Activity(report));
  auto entry = report.timeline.begin();
  const auto next_mark = [&](const char* label) {
    return std::find_if(entry, report.timeline.end(), [&](const TimelineEntry& candidate) {
      return candidate.kind == "mark" && candidate.name == label;
    });
  };
  for (std::size_t i = 0; i < trials.size(); ++i) {
    for (std::size_t run = 0; run < trials[i].runs; ++run) {
      entry = next_mark("run");
      for (const auto end = next_mark("ran"); entry != end; ++entry) {
        activities[i].entries_.push_back(&*entry);
      }
    }
  }
  return activities;
}

double Activity::count(const std::string& name) const {
  for (const cudasim::CountField& field : cudasim::count_fields) {
    if (field.heading != nullptr && name == field.name)
      return static_cast<double>(total(field.member));
  }
  using Count = std::function<double()>;
  const auto sum = [this](const Measure& measure) -> Count {
    return [this, measure] { return total(measure); };
  };
  const auto entries = [&](const char* kind) {
    return sum([kind](const TimelineEntry& entry) { return entry.kind == kind; });
  };
  const auto bytes = [&](const char* direction) {
    return sum([direction](const TimelineEntry& entry) {
      return entry.kind == "copy" && entry.direction == direction ? entry.bytes : 0;
    });
  };
  const std::map<std::string, Count> counts = {
      {"active_lanes",
       [this] {
         Counters all;
         all.instructions = total(&Counters::instructions);
         all.lane_instructions = total(&Counters::lane_instructions);
         return active_lanes(all);
       }},
      {"occupancy", [this] { return lowest_occupancy(); }},
      {"load_sectors_per_request",
       [this] {
         return quotient(total(&Counters::load_sectors), total(&Counters::load_requests));
       }},
      {"store_sectors_per_request",
       [this] {
         return quotient(total(&Counters::store_sectors), total(&Counters::store_requests));
       }},
      {"bytes_read", [this] { return traffic().bytes_read; }},
      {"bytes_written", [this] { return traffic().bytes_written; }},
      {"launches", entries("kernel")},
      {"threads", [this] { return largest_grid(true); }},
      {"blocks", [this] { return largest_grid(false); }},
      {"copies", entries("copy")},
      {"bytes_to_device", bytes("host_to_device")},
      {"bytes_to_host", bytes("device_to_host")},
      {"blocking_copies", sum(is_blocking_copy)},
      {"host_waits", entries("host_wait")},
      {"streams", [this] { return streams(); }},
      {"stream_waits", entries("stream_wait")},
      {"event_records", entries("event_record")},
      {"overlapping_copies", [this] { return overlapping_a_kernel("copy"); }},
      {"overlapping_kernels", [this] { return overlapping_a_kernel("kernel"); }},
  };
  const auto found = counts.find(name);
  if (found != counts.end()) return found->second();
  throw Error(fmt::format(
      "the check bounds '{}', which is not a count that docs/exercises.md lists", name));
}

Activity::Traffic Activity::traffic() const {
  std::set<std::uint64_t> not_global;
  for (const Buffer& buffer : report_->buffers) {
    if (buffer.kind == "shared" || buffer.constant) not_global.insert(buffer.id);
  }
  Traffic traffic;
  std::map<std::uint64_t, std::uint64_t> block_result_bytes;  // by buffer
  for (const KernelLaunch* launch : launches()) {
    for (const BufferTraffic& buffer : launch->buffers) {
      if (not_global.count(buffer.id) != 0) continue;
      traffic.bytes_read += buffer.bytes_read;
      traffic.bytes_written += buffer.bytes_written;
      // Twice, as a scan of them reads and writes each.
      const std::uint64_t excused = 2 * block_result_bytes[buffer.id];
      const std::uint64_t serial =
          buffer.most_bytes_by_one_thread <= excused ? 0 : buffer.most_bytes_by_one_thread;
      traffic.serial_bytes += serial;
      traffic.most_by_one_thread = std::max(traffic.most_by_one_thread, serial);
      if (holds_block_results(*launch, buffer)) {
        block_result_bytes[buffer.id] = buffer.bytes_written;
        traffic.block_results += launch->blocks();
      }
    }
  }
  return traffic;
}

std::vector<const KernelLaunch*> Activity::launches() const {
  std::vector<const KernelLaunch*> found;
  for (const TimelineEntry* entry : entries_) {
    if (entry->launch && *entry->launch < report_->kernels.size()) {
      found.push_back(&report_->kernels[*entry->launch]);
    }
  }
  return found;
}

std::uint64_t Activity::total(const Measure& measure) const {
  std::uint64_t sum = 0;
  for (const TimelineEntry* entry : entries_) sum += measure(*entry);
  return sum;
}

std::uint64_t Activity::total(std::uint64_t Counters::*counter) const {
  std::uint64_t sum = 0;
  for (const KernelLaunch* launch : launches()) sum += launch->counters.*counter;
  return sum;
}

std::uint64_t Activity::largest_grid(bool in_threads) const {
  std::uint64_t largest = 0;
  for (const KernelLaunch* launch : launches()) {
    largest = std::max(largest, launch->blocks() * (in_threads ? launch->threads_per_block() : 1));
  }
  return largest;
}

// With the registers as estimated, so that a verdict does not depend on a toolkit.
double Activity::lowest_occupancy() const {
  double lowest = 1;
  for (const KernelLaunch* launch : launches()) {
    if (const auto appraisal = appraise(*launch, {card_named(report_->device), {}}))
      lowest = std::min(lowest, appraisal->occupancy.share);
  }
  return lowest;
}

std::uint64_t Activity::streams() const {
  std::set<std::uint64_t> used;
  for (const TimelineEntry* entry : entries_) {
    const bool is_work =
        entry->kind == "kernel" || entry->kind == "copy" || entry->kind == "memset";
    if (is_work && entry->stream) used.insert(*entry->stream);
  }
  return used.size();
}

std::uint64_t Activity::overlapping_a_kernel(const std::string& kind) const {
  return total([&](const TimelineEntry& entry) {
    if (entry.kind != kind) return false;
    const std::set<std::uint64_t> ordered = ordered_with(entry, report_->timeline);
    return std::any_of(entries_.begin(), entries_.end(), [&](const TimelineEntry* other) {
      return other->kind == "kernel" && ordered.count(other->id) == 0;
    });
  });
}

}  // namespace lab
