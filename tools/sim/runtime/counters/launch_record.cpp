#include "launch_record.hpp"

#include <algorithm>
#include <nlohmann/json.hpp>
#include <tuple>
#include <utility>

namespace cudasim::counters {
namespace {

using nlohmann::json;

// In the order of Counter.
constexpr std::array<const char*, std::tuple_size_v<decltype(Counts::values)>> counter_names = {
    "load_requests",
    "load_sectors",
    "load_bytes_used",
    "store_requests",
    "store_sectors",
    "store_bytes_used",
    "shared_load_requests",
    "shared_load_conflicts",
    "shared_store_requests",
    "shared_store_conflicts",
    "global_atomics",
    "shared_atomics",
    "barriers",
    "shuffles"};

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
  for (std::size_t i = 0; i < counter_names.size(); ++i) {
    object[counter_names[i]] = counts.values[i];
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
        lanes_served_together(sample.request, operation.width, operation.kind == AccessKind::load);
  }
  return object;
}

json access_report(const AccessRecord& access) {
  json object = cost_report(access.traffic.cost);
  object.update({{"kind", access.operation.kind == AccessKind::load ? "load" : "store"},
                 {"space", access.operation.space == Space::global ? "global" : "shared"},
                 {"bytes", access.operation.bytes},
                 {"width", access.operation.width},
                 {"worst", sample_report(access.traffic.worst, access.operation)},
                 {"last", sample_report(access.traffic.last, access.operation)}});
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
                      {"most_bytes_by_one_thread", use.most_bytes_by_one_thread}});
  }
  return report;
}

json extent_report(const dim3& extent) { return {extent.x, extent.y, extent.z}; }

Counts counts_of(const AccessRecord& access) {
  const Cost& cost = access.traffic.cost;
  const bool is_load = access.operation.kind == AccessKind::load;
  Counts counts;
  if (access.operation.space == Space::global) {
    counts[is_load ? Counter::load_requests : Counter::store_requests] = cost.requests;
    counts[is_load ? Counter::load_sectors : Counter::store_sectors] = cost.sectors;
    counts[is_load ? Counter::load_bytes_used : Counter::store_bytes_used] = cost.bytes_used;
  } else {
    counts[is_load ? Counter::shared_load_requests : Counter::shared_store_requests] =
        cost.requests;
    counts[is_load ? Counter::shared_load_conflicts : Counter::shared_store_conflicts] =
        cost.conflicts;
  }
  return counts;
}

}  // namespace

Counts& Counts::operator+=(const Counts& other) {
  for (std::size_t i = 0; i < values.size(); ++i) values[i] += other.values[i];
  return *this;
}

void LaunchRecord::add(const AccessRecord& access) {
  sites[access.site] += counts_of(access);
  accesses.push_back(access);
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
    if (launch.approximate) object["approximate"] = true;
    report.push_back(std::move(object));
  }
  return report;
}

}  // namespace cudasim::counters
