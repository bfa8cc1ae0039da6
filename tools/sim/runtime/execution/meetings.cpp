#include "execution/meetings.hpp"

#include <fmt/format.h>

#include <utility>

#include "base/findings.hpp"

namespace cudasim {
namespace {

Thread& lane_of(unsigned warp, unsigned lane) {
  return running.threads[warp * limits::warp_size + lane];
}
Thread& lowest_lane(unsigned warp, std::uint32_t lanes) {
  return lane_of(warp, __builtin_ctz(lanes));
}
std::uint32_t bit_of(const Thread& thread) { return std::uint32_t{1} << thread.lane(); }

template <typename Visit>
void for_each_lane(unsigned warp, std::uint32_t lanes, Visit visit) {
  for (; lanes != 0; lanes &= lanes - 1) visit(lowest_lane(warp, lanes));
}

std::uint32_t existing_lanes(unsigned warp) {
  const unsigned count = running.thread_count - warp * limits::warp_size;
  return count >= limits::warp_size ? ~std::uint32_t{0} : (std::uint32_t{1} << count) - 1;
}

std::uint32_t awaited_lanes(const Thread& thread) {
  std::uint32_t lanes = 0;
  for_each_lane(thread.warp(), thread.request.mask & existing_lanes(thread.warp()),
                [&](const Thread& other) {
                  if (other.state != ThreadState::ended) lanes |= bit_of(other);
                });
  return lanes;
}

// Returns the shuffle that makes the result undefined, if one does. Lanes that were never named
// give 0 without complaint, as correct reductions read them and then ignore what they got.
SiteId shuffle(Thread& self, std::uint32_t present) {
  WarpRequest& request = self.request;
  const std::uint32_t source_bit = std::uint32_t{1} << request.source;
  if ((present & source_bit) == 0) {
    request.result = 0;
    return (request.mask & existing_lanes(self.warp()) & source_bit) != 0 ? self.waiting_at : 0;
  }
  const Thread& source = lane_of(self.warp(), request.source);
  request.result = source.request.value;
  return source.undefined_from;
}

constexpr const char* barrier_cure =
    "Move __syncthreads() out of the branch, so that every thread of the block reaches the same "
    "one.";

// Two calls of one function hold two barriers.
bool at_same_barrier(const Thread& a, const Thread& b) {
  return a.waiting_at == b.waiting_at && a.barrier.called_from == b.barrier.called_from;
}

void report_different_barriers(const Thread& first, const Thread& other) {
  const char* where = other.waiting_at == first.waiting_at
                          ? " waits here too, but in another call of this function"
                          : " waits here instead";
  report(FindingKind::barrier_divergence, first.waiting_at, [&] {
    return Explanation{"threads of one block wait at different barriers",
                       {describe_position(first)},
                       barrier_cure,
                       other.waiting_at,
                       describe_thread(running.shape, running.block, other.linear) + where};
  });
}

// Unoptimised code is laid out as its source is.
bool lies_before(const CodePlace& a, const CodePlace& b) {
  return a.called_from == b.called_from && a.pc < b.pc;
}

// Leaving the kernel early is allowed, but going round a barrier to work behind it is not.
bool went_round(const Thread& thread, const CodePlace& barrier) {
  return thread.state == ThreadState::ended && lies_before(barrier, thread.last_write) &&
         (thread.barrier.pc == nullptr || lies_before(thread.barrier, barrier));
}

void check_none_went_round(const Thread& waiting) {
  for (unsigned i = 0; i < running.thread_count; ++i) {
    const Thread& other = running.threads[i];
    if (!went_round(other, waiting.barrier)) continue;
    return report(FindingKind::barrier_divergence, waiting.waiting_at, [&] {
      return Explanation{"some threads of the block skip this barrier, and go on working",
                         {describe_position(waiting)},
                         barrier_cure,
                         site_at(other.last_write.pc),
                         describe_thread(running.shape, running.block, other.linear) +
                             " skips it, and writes memory here"};
    });
  }
}

void report_absent_lane(const Thread& waiting, const Thread& absent) {
  report(FindingKind::warp_mask, waiting.waiting_at, [&] {
    return Explanation{
        fmt::format("deadlock: the mask {:#010x} names lane {}, which never comes here",
                    waiting.request.mask, absent.lane()),
        {describe_position(waiting)},
        "Let the whole warp make the call, or name only the lanes that do, with a mask from "
        "__ballot_sync.",
        absent.waiting_at,
        describe_thread(running.shape, running.block, absent.linear) + " waits here instead"};
  });
}

}  // namespace

void Meetings::begin_block() {
  ready.clear();
  warps_.fill({});
  votes_ = {};
}

void Meetings::arrive_at_barrier(Thread& thread, bool vote) {
  thread.state = ThreadState::at_barrier;
  ++votes_.threads;
  votes_.in_favour += vote ? 1 : 0;
}

void Meetings::arrive_at_warp_meeting(Thread& thread) {
  thread.state = ThreadState::at_warp_meeting;
  const std::uint32_t waiting = warps_[thread.warp()].waiting |= bit_of(thread);
  const std::uint32_t named = thread.request.mask & existing_lanes(thread.warp());
  if (named != 0 && (waiting & named) == named && companions(thread) == named) {
    hold_warp_meeting(thread.warp(), named);
  }
}

// The waiting lanes, this one included, that wait for the same meeting.
std::uint32_t Meetings::companions(const Thread& thread) const {
  std::uint32_t lanes = 0;
  for_each_lane(thread.warp(), warps_[thread.warp()].waiting, [&](const Thread& other) {
    const bool same_place = thread.request.mask != 0 || other.waiting_at == thread.waiting_at;
    if (other.request.mask == thread.request.mask && same_place) lanes |= bit_of(other);
  });
  return lanes;
}

void Meetings::hold_warp_meeting(unsigned warp, std::uint32_t lanes) {
  std::array<SiteId, limits::warp_size> undefined_from{};
  for_each_lane(warp, lanes, [&](Thread& self) {
    WarpRequest& request = self.request;
    if (request.fold == nullptr) {
      undefined_from[self.lane()] = shuffle(self, lanes);
      return;
    }
    for_each_lane(warp, lanes, [&](const Thread& other) {
      request.result = request.fold(request.result, self, other);
    });
  });
  warps_[warp].waiting &= ~lanes;
  const std::uint32_t meetings = ++warps_[warp].meetings;
  for_each_lane(warp, lanes, [&](Thread& self) {
    if (self.undefined_from == 0) self.undefined_from = undefined_from[self.lane()];
    self.warp_meetings = meetings;
    ready.push(self);
  });
  if (running.observer != nullptr)
    running.observer->warp_met(warp, lanes, lowest_lane(warp, lanes).waiting_at);
}

bool Meetings::hold_meetings_without_ended_lanes() {
  for (unsigned warp = 0; warp < warps_.size(); ++warp) {
    for (std::uint32_t left = warps_[warp].waiting; left != 0;) {
      const Thread& first = lowest_lane(warp, left);
      const std::uint32_t present = companions(first);
      if ((awaited_lanes(first) & ~present) == 0) hold_warp_meeting(warp, present);
      left &= ~present;
    }
  }
  return !ready.empty();
}

bool Meetings::resume_polling_threads() {
  for (unsigned i = 0; i < running.thread_count; ++i) {
    if (running.threads[i].state == ThreadState::polling) ready.push(running.threads[i]);
  }
  return !ready.empty();
}

bool Meetings::hold_a_broken_meeting() {
  for (unsigned warp = 0; warp < warps_.size(); ++warp) {
    if (warps_[warp].waiting == 0) continue;
    const Thread& first = lowest_lane(warp, warps_[warp].waiting);
    const std::uint32_t present = companions(first);
    report_absent_lane(first, lowest_lane(warp, awaited_lanes(first) & ~present));
    hold_warp_meeting(warp, present);
    return true;
  }
  return false;
}

// Threads that have ended count as arrived, as on every GPU since Volta.
void Meetings::pass_barrier() {
  const Thread* first = nullptr;
  const Thread* elsewhere = nullptr;
  for (unsigned i = 0; i < running.thread_count; ++i) {
    Thread& thread = running.threads[i];
    if (thread.state != ThreadState::at_barrier) continue;
    if (first == nullptr) first = &thread;
    if (elsewhere == nullptr && !at_same_barrier(thread, *first)) elsewhere = &thread;
    thread.last_write = {};
    ready.push(thread);
  }
  if (first == nullptr) return;
  if (elsewhere != nullptr) report_different_barriers(*first, *elsewhere);
  if (votes_.threads < running.thread_count) check_none_went_round(*first);
  last_votes_ = std::exchange(votes_, {});
  ++running.phase_serial;
  if (running.observer != nullptr) running.observer->block_met(first->waiting_at);
}

[[gnu::noinline]] void Meetings::end_stall() {
  const bool all_at_barrier = votes_.threads == running.thread_count;
  if (all_at_barrier || !(hold_meetings_without_ended_lanes() || resume_polling_threads() ||
                          hold_a_broken_meeting())) {
    pass_barrier();
  }
}

}  // namespace cudasim
