#include "launch_record.hpp"

#include <algorithm>
#include <cmath>
#include <nlohmann/json.hpp>
#include <utility>

namespace cudasim::counters {
namespace {

using nlohmann::json;

using Line = std::pair<std::string, int>;

// Finding a site's line is slow, and thousands of launches may share a few sites.
class Lines {
 public:
  const Line& of(SiteId site) {
    const auto [entry, is_new] = lines_.try_emplace(site);
    if (is_new) {
      const SourceLine where = locate(site);
      entry->second = {where.file, where.line};
    }
    return entry->second;
  }

 private:
  std::map<SiteId, Line> lines_;
};

json counts_at(const Line& line, const Counts& counts) {
  json object = {{"file", line.first}, {"line", line.second}};
  for (const CountField& field : count_fields) {
    if (!field.is_work || counts.*field.member != 0) object[field.name] = counts.*field.member;
  }
  return object;
}

json cost_report(const Cost& cost) {
  return {{"requests", cost.requests},
          {"sectors", cost.sectors},
          {"bytes_used", cost.bytes_used},
          {"conflicts", cost.conflicts},
          {"waste", cost.waste}};
}

json sample_report(const Sample& sample, const Operation& operation) {
  // Should lanes touch different buffers, the later ones lie far beyond the first.
  std::uint32_t buffer = buffer_of(sample.request.first_address());
  for (unsigned lane = 0; lane < warp_size; ++lane) {
    if (sample.request.has(lane))
      buffer = std::min(buffer, buffer_of(sample.request.addresses[lane]));
  }
  json offsets = json::array();
  for (unsigned lane = 0; lane < warp_size; ++lane) {
    const std::uint64_t offset = sample.request.addresses[lane] - address_in(buffer, 0);
    offsets.push_back(sample.request.has(lane) ? json(offset) : json());
  }
  json object = cost_report(sample.cost);
  object.update({{"block", sample.place.block}, {"warp", sample.place.warp}, {"offsets", offsets}});
  if (operation.space == Space::shared) {
    object["lanes_together"] =
        lanes_served_together(sample.request, operation.width, operation.pairs_lanes());
  }
  return object;
}

json access_report(const AccessRecord& access) {
  json object = cost_report(access.traffic.cost);
  object.update({{"kind", access.operation.kind == AccessKind::load ? "load" : "store"},
                 {"space", access.operation.space == Space::global ? "global" : "shared"},
                 {"bytes", access.operation.bytes},
                 {"width", access.operation.width},
                 {"row_bytes", access.operation.row_bytes},
                 {"worst", sample_report(access.traffic.worst, access.operation)},
                 {"last", sample_report(access.traffic.last, access.operation)}});
  if (access.operation.matrix != MatrixAccess::none)
    object["matrix"] = access.operation.matrix == MatrixAccess::wmma ? "wmma" : "ldmatrix";
  return object;
}

json lines_report(const LaunchRecord& launch, Lines& lines) {
  std::map<Line, Counts> counts;
  std::map<Line, json::array_t> accesses;
  for (const auto& [site, at_site] : launch.sites) counts[lines.of(site)] += at_site;
  for (const AccessRecord& access : launch.accesses) {
    accesses[lines.of(access.site)].push_back(access_report(access));
  }
  json report = json::array();
  for (const auto& [line, on_line] : counts) {
    report.push_back(counts_at(line, on_line));
    report.back()["accesses"] = accesses[line];
  }
  return report;
}

json buffers_report(const LaunchRecord& launch) {
  json report = json::array();
  for (const auto& [id, use] : launch.buffers) {
    report.push_back({{"id", id},
                      {"bytes_read", use.bytes_read},
                      {"bytes_written", use.bytes_written},
                      {"reading_threads", use.reading_threads},
                      {"writing_threads", use.writing_threads},
                      {"most_bytes_by_one_thread", use.most_bytes_by_one_thread},
                      {"sectors_read", use.sectors_read},
                      {"sectors_written", use.sectors_written},
                      {"scattered_sectors", use.scattered_sectors}});
  }
  return report;
}

json extent_report(const dim3& extent) { return {extent.x, extent.y, extent.z}; }

Counts counts_of(const AccessRecord& access, bool counts_work) {
  const Cost& cost = access.traffic.cost;
  const bool is_load = access.operation.kind == AccessKind::load;
  const std::uint64_t turns = counts_work ? cost.turns : 0;
  Counts counts;
  if (access.operation.space == Space::global) {
    (is_load ? counts.load_requests : counts.store_requests) = cost.requests;
    (is_load ? counts.load_sectors : counts.store_sectors) = cost.sectors;
    (is_load ? counts.load_bytes_used : counts.store_bytes_used) = cost.bytes_used;
    (is_load ? counts.load_turns : counts.store_turns) = turns;
  } else {
    (is_load ? counts.shared_load_requests : counts.shared_store_requests) = cost.requests;
    (is_load ? counts.shared_load_conflicts : counts.shared_store_conflicts) = cost.conflicts;
    counts.shared_turns = turns;
  }
  return counts;
}

json needs_report(const LaunchRecord& launch) {
  const Kernel& kernel = *launch.kernel;
  return {{"symbol", kernel.symbol},
          {"registers", kernel.registers},
          {"thread_limit", kernel.thread_limit},
          {"least_blocks", kernel.least_blocks},
          {"shared_bytes", kernel.shared_bytes + launch.shape.shared_bytes},
          {"cycles", launch.delay.cycles},
          {"trips", launch.delay.trips},
          {"far_trips", launch.delay.far_trips},
          {"busiest_line_atomics", launch.busiest_line_atomics}};
}

}  // namespace

void LaunchRecord::add(const AccessRecord& access) {
  sites[access.site] += counts_of(access, counts_work());
  accesses.push_back(access);
}

void LaunchRecord::extrapolate(double factor) {
  const auto scale = [factor](auto&... counts) {
    ((counts = std::llround(static_cast<double>(counts) * factor)), ...);
  };
  for (auto& [id, counts] : sites) {
    for (const CountField& field : count_fields) scale(counts.*field.member);
  }
  for (AccessRecord& access : accesses) {
    Cost& cost = access.traffic.cost;
    scale(cost.requests, cost.sectors, cost.bytes_used, cost.conflicts, cost.waste);
  }
  for (auto& [id, use] : buffers) {
    scale(use.bytes_read, use.bytes_written, use.reading_threads, use.writing_threads,
          use.sectors_read, use.sectors_written, use.scattered_sectors);
    use.sectors_read = std::min(use.sectors_read, use.sectors);
    use.sectors_written = std::min(use.sectors_written, use.sectors);
  }
  delay.add(Delay(delay), factor - 1);
}

json to_report(const std::vector<LaunchRecord>& launches) {
  Lines lines;
  json report = json::array();
  for (const LaunchRecord& launch : launches) {
    json object = counts_at(lines.of(launch.site), launch.totals);
    object["name"] = launch.name;
    object["grid"] = extent_report(launch.shape.grid);
    object["block"] = extent_report(launch.shape.block);
    object["lines"] = lines_report(launch, lines);
    object["buffers"] = buffers_report(launch);
    if (launch.counts_work()) object["needs"] = needs_report(launch);
    if (launch.counted_blocks != 0) object["counted_blocks"] = launch.counted_blocks;
    if (launch.approximate) object["approximate"] = true;
    report.push_back(std::move(object));
  }
  return report;
}

}  // namespace cudasim::counters
