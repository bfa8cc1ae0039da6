#include "report/parse.hpp"

#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "support/error.hpp"

namespace lab {
namespace {

using nlohmann::json;

constexpr int known_format = 1;

// An entry has only the fields that its kind needs; the others keep their defaults.
template <typename T>
void read(const json& object, const char* key, T& field) {
  if (const auto found = object.find(key); found != object.end()) found->get_to(field);
}

template <typename T>
void read(const json& object, const char* key, std::optional<T>& field) {
  if (object.contains(key)) field = object[key].get<T>();
}

}  // namespace

#define LAB_READ(field) read(object, #field, value.field);
#define LAB_READ_ALL(...) NLOHMANN_JSON_EXPAND(NLOHMANN_JSON_PASTE(LAB_READ, __VA_ARGS__))

// nlohmann/json finds these by their name and their second argument.

static void from_json(const json& object, Finding& value) { LAB_READ_ALL(kind, file, line, text) }

static void from_json(const json& object, Buffer& value) {
  LAB_READ_ALL(id, kind, name, bytes, file, line, freed, constant)
}

static void from_json(const json& object, TimelineEntry& value) {
  LAB_READ_ALL(id, kind, name, stream, file, line, after, bytes, direction, source, blocks_host,
               launch, order_dependent)
}

static Counters counters_in(const json& object) {
  Counters counters;
  for (const cudasim::CountField& field : cudasim::count_fields)
    read(object, field.name, counters.*field.member);
  return counters;
}

static void from_json(const json& object, Needs& value) {
  LAB_READ_ALL(symbol, registers, thread_limit, least_blocks, shared_bytes, cycles, trips,
               far_trips, busiest_line_atomics)
}

static void from_json(const json& object, AccessCost& value) {
  LAB_READ_ALL(requests, sectors, bytes_used, conflicts, waste)
}

static void from_json(const json& object, WarpRequest& value) {
  object.get_to(value.cost);
  for (std::size_t lane = 0; lane < value.offsets.size(); ++lane) {
    const json& offset = object.at("offsets").at(lane);
    if (!offset.is_null()) value.offsets[lane] = offset.get<std::uint64_t>();
  }
  LAB_READ_ALL(block, warp, lanes_together)
}

static void from_json(const json& object, LineAccess& value) {
  object.get_to(value.cost);
  LAB_READ_ALL(kind, space, bytes, width, row_bytes, matrix, worst, last)
}

static void from_json(const json& object, LineCounters& value) {
  value.counters = counters_in(object);
  LAB_READ_ALL(file, line, accesses)
}

static void from_json(const json& object, BufferTraffic& value) {
  LAB_READ_ALL(id, bytes_read, bytes_written, reading_threads, writing_threads,
               most_bytes_by_one_thread, sectors_read, sectors_written, scattered_sectors)
}

static void from_json(const json& object, KernelLaunch& value) {
  value.counters = counters_in(object);
  LAB_READ_ALL(name, file, line, grid, block, lines, buffers, approximate, needs, counted_blocks)
}

static void from_json(const json& object, Report& value){
    LAB_READ_ALL(exited, device, findings, warnings, buffers, timeline, kernels)}

Report parse_report(const std::string& json_text) {
  try {
    const json document = json::parse(json_text);
    if (const int format = document.at("format").get<int>(); format != known_format) {
      throw Error(
          fmt::format("the simulator's report has format {}, not {}.", format, known_format));
    }
    return document.get<Report>();
  } catch (const json::exception& failure) {
    throw Error(fmt::format("the simulator's report cannot be read: {}", failure.what()));
  }
}

}  // namespace lab
