#include "checks/handovers.hpp"

#include <fmt/format.h>

#include <unordered_map>
#include <utility>

#include "base/findings.hpp"
#include "base/immortal.hpp"
#include "checks/visits.hpp"

namespace cudasim {
namespace {

// Each is the first stamp that came too late.
struct BlockSignals {
  Stamp fenced = 0;
  Stamp signalled = 0;
  Stamp released = 0;  // fenced, and then signalled
  CodeSite* last_signal = nullptr;
};
using SignalsByBlock = std::unordered_map<std::uint64_t, BlockSignals>;

BlockSignals* recent_signals = nullptr;
std::uint64_t recent_block = 0;

BlockSignals& own_signals() {
  if (recent_signals == nullptr || recent_block != this_block().linear) {
    recent_block = this_block().linear;
    recent_signals = &immortal<SignalsByBlock>()[recent_block];
  }
  return *recent_signals;
}

void report_handover(const Buffer& buffer, const Access& read, Stamp write,
                     const BlockSignals& signals) {
  const bool is_early = write >= signals.signalled;
  report(FindingKind::global_race, site_of(*signals.last_signal), [&] {
    const Visit& visit = visit_of(write);
    return Explanation{
        is_early
            ? "race in global memory: this signals to other blocks before all the data is written"
            : "race in global memory: this signals to other blocks with no fence since the data "
              "was written",
        {fmt::format("in {}, {} writes {} at {}",
                     describe_kernel(running.call->name, running.shape),
                     describe_thread(running.shape, visit.block, thread_of(write)),
                     describe_index(buffer, read.address, read.bytes), describe(visit.site)),
         describe(buffer)},
        is_early
            ? "Write first, then __threadfence(), then __syncthreads() if other threads have "
              "written too, and only then signal."
            : "Put __threadfence() between the write and this line, or others can see the signal "
              "before the data. A lock needs one after it is taken too.",
        read.site(),
        "the data is read here, by " + describe_own_thread()};
  });
}

}  // namespace

void note_fence() {
  own_signals().fenced = next_stamp();
  publish_accesses();
}

[[gnu::noinline]] void note_signal(const Access& access) {
  BlockSignals& signals = own_signals();
  // Or the threads that have yet to run would write with the stamps of those before them.
  if (signals.released == 0 && signals.fenced != 0) begin_stretch();
  signals.signalled = next_stamp();
  signals.released = signals.fenced;
  signals.last_signal = access.code;
}

void forget_signals() {
  if (std::exchange(recent_signals, nullptr) != nullptr) immortal<SignalsByBlock>() = {};
}

bool has_signalled(std::uint64_t block) {
  const SignalsByBlock& all = immortal<SignalsByBlock>();
  const auto signals = all.find(block);
  return signals != all.end() && signals->second.last_signal != nullptr;
}

bool may_be_handed_over(const Buffer& buffer) {
  const Stamp first = first_stamp_since_grid_barrier();
  return first_stamp_not_received() > first && buffer.latest_write >= first &&
         buffer.space == Space::global;
}

[[gnu::noinline]] void check_handover(const Buffer& buffer, const Access& read) {
  const SignalsByBlock& all = immortal<SignalsByBlock>();
  for (const Stamp write : buffer.writes.find(read.address - buffer.begin, read.bytes)) {
    const Visit& visit = visit_of(write);
    if (write < first_stamp_since_grid_barrier() || visit.manner != Manner::plain ||
        visit.block == this_block().linear)
      continue;
    const auto writer = all.find(visit.block);
    if (writer != all.end() && writer->second.last_signal != nullptr &&
        write >= writer->second.released)
      return report_handover(buffer, read, write, writer->second);
  }
}

}  // namespace cudasim
