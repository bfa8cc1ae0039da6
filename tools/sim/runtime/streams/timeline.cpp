#include "streams/timeline.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <deque>
#include <set>
#include <utility>

#include "base/immortal.hpp"

namespace cudasim {
namespace {

struct Timeline {
  std::vector<Operation> operations;
  std::deque<Stream> streams{1};
  std::set<unsigned> busy_streams;  // those that may hold work which the host has not waited for
  Milestone host;
};

OperationId append(Operation work) {
  auto& operations = immortal<Timeline>().operations;
  operations.push_back(std::move(work));
  return static_cast<OperationId>(operations.size());
}

void wait_for(const Milestone& earlier, Operation& work, Clock& clock) {
  if (earlier.operation == 0) return;
  if (std::find(work.after.begin(), work.after.end(), earlier.operation) == work.after.end()) {
    work.after.push_back(earlier.operation);
  }
  clock.merge(earlier.clock);
}

void append_for_host(Operation work, const std::vector<const Milestone*>& awaited) {
  Milestone& host = immortal<Timeline>().host;
  wait_for(host, work, host.clock);
  for (const Milestone* milestone : awaited) wait_for(*milestone, work, host.clock);
  host.operation = append(std::move(work));
}

std::string describe_extent(const dim3& extent, const uint3& value) {
  if (extent.z != 1) return fmt::format("({}, {}, {})", value.x, value.y, value.z);
  if (extent.y != 1) return fmt::format("({}, {})", value.x, value.y);
  return std::to_string(value.x);
}

}  // namespace

bool Clock::covers(OperationId id) const {
  const unsigned stream = operation(id).stream.value_or(0);
  return stream < latest_by_stream_.size() && latest_by_stream_[stream] >= id;
}

void Clock::advance_to(OperationId id) {
  const unsigned stream = operation(id).stream.value_or(0);
  if (latest_by_stream_.size() <= stream) latest_by_stream_.resize(stream + 1);
  latest_by_stream_[stream] = id;
}

void Clock::merge(const Clock& other) {
  const auto& theirs = other.latest_by_stream_;
  if (latest_by_stream_.size() < theirs.size()) latest_by_stream_.resize(theirs.size());
  for (std::size_t stream = 0; stream < theirs.size(); ++stream) {
    latest_by_stream_[stream] = std::max(latest_by_stream_[stream], theirs[stream]);
  }
}

const std::vector<Operation>& timeline() { return immortal<Timeline>().operations; }
Stream& default_stream() { return immortal<Timeline>().streams.front(); }
Clock& host_clock() { return immortal<Timeline>().host.clock; }

Stream& new_stream(bool blocking) {
  auto& streams = immortal<Timeline>().streams;
  return streams.emplace_back(Stream{static_cast<unsigned>(streams.size()), blocking});
}

OperationId enqueue(Stream& stream, Operation work, const Milestone* also_after) {
  auto& state = immortal<Timeline>();
  Clock& clock = stream.end.clock;
  wait_for(stream.end, work, clock);
  wait_for(state.host, work, clock);
  if (also_after != nullptr) wait_for(*also_after, work, clock);
  for (const unsigned number : state.busy_streams) {
    const Stream& other = state.streams[number];
    const bool take_turns =
        stream.blocking && other.blocking && (stream.number == 0 || number == 0);
    if (take_turns && !clock.covers(other.end.operation)) wait_for(other.end, work, clock);
  }
  work.stream = stream.number;
  work.site = calling_site();
  stream.end.operation = append(std::move(work));
  clock.advance_to(stream.end.operation);
  state.busy_streams.insert(stream.number);
  return stream.end.operation;
}

void host_follows(const Stream& stream) { immortal<Timeline>().host = stream.end; }

void host_waits(const char* call, const Milestone& milestone) {
  if (milestone.operation == 0 || host_clock().covers(milestone.operation)) return;
  append_for_host({OperationKind::host_wait, call, calling_site()}, {&milestone});
}

void host_waits_for_all(const char* call) {
  auto& state = immortal<Timeline>();
  std::vector<const Milestone*> awaited;
  for (const unsigned number : std::exchange(state.busy_streams, {})) {
    const Milestone& end = state.streams[number].end;
    if (!host_clock().covers(end.operation)) awaited.push_back(&end);
  }
  if (!awaited.empty()) append_for_host({OperationKind::host_wait, call, calling_site()}, awaited);
}

void host_marks(const char* label) {
  append_for_host({OperationKind::mark, label, calling_site()}, {});
}

uint3 index_in(const dim3& extent, std::uint64_t linear) {
  return {static_cast<unsigned>(linear % extent.x),
          static_cast<unsigned>(linear / extent.x % extent.y),
          static_cast<unsigned>(linear / extent.x / extent.y)};
}

std::string describe_kernel(const std::string& name, const LaunchShape& shape) {
  return fmt::format("kernel {}<<<{}, {}>>>", name, describe_extent(shape.grid, shape.grid),
                     describe_extent(shape.block, shape.block));
}

std::string describe_work(OperationId id) {
  const Operation& work = operation(id);
  const unsigned stream = work.stream.value_or(0);
  return fmt::format(
      "{} in {}",
      work.kind == OperationKind::kernel ? describe_kernel(work.name, work.shape) : work.name,
      stream == 0 ? "the default stream" : fmt::format("stream {}", stream));
}

std::string describe_thread(const LaunchShape& shape, std::uint64_t block, unsigned thread) {
  return fmt::format("block {}, thread {}",
                     describe_extent(shape.grid, index_in(shape.grid, block)),
                     describe_extent(shape.block, index_in(shape.block, thread)));
}

}  // namespace cudasim
