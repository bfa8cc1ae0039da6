#include "execution/scheduler.hpp"

#include <algorithm>
#include <cstring>
#include <utility>

#include "base/settings.hpp"
#include "checks/async_copies.hpp"
#include "checks/visits.hpp"
#include "execution/work_limit.hpp"

namespace cudasim {

__thread RunningBlock* cudasim_block = nullptr;

namespace {

// An overrun of the first or the last thread's array stays in open pages.
constexpr std::size_t local_slack = std::size_t{64} << 10;
constexpr std::size_t locals_room_bytes =
    limits::threads_per_block * limits::stack_bytes + 2 * local_slack;

AddressRange reserve_local_memory() {
  const std::size_t bytes = locals_room_bytes + Fibers::room_bytes();
  return {reserve_pages(bytes), bytes};
}

bool operator!=(const uint3& a, const uint3& b) { return a.x != b.x || a.y != b.y || a.z != b.z; }

// How many of an array's first entries are equal. Mostly all are, which memcmp sees at once.
unsigned count_alike(const void* array, std::size_t entry_bytes, unsigned entries) {
  const auto* first = static_cast<const char*>(array);
  const char* second = first + entry_bytes;
  const char* end = first + entries * entry_bytes;
  if (std::equal(second, end, first)) return entries;
  return (std::mismatch(second, end, first).first - first) / entry_bytes;
}

}  // namespace

Scheduler::Scheduler(unsigned worker)
    : local_memory_(reserve_local_memory()),
      fibers_(local_memory_.begin + locals_room_bytes, work) {
  block_.shared_offset = worker * shared_pitch;
  block_.locals = pointer_at<char>(local_memory_.begin + local_slack);
}

Scheduler::Shift::Shift(Scheduler& scheduler) { scheduler.take_over(); }

// A fiber must not outlive the shift, as another processor thread may take the next one.
Scheduler::Shift::~Shift() {
  this_scheduler->drop_threads();
  cudasim_call_site = nullptr;
}

void Scheduler::drop_threads() {
  if (has_lost_fibers_) block_.stack_bytes.fill(0);
  fibers_.discard_all();
  paused_fiber_ = Fibers::home;
  has_lost_fibers_ = false;
}

void Scheduler::take_over() {
  this_scheduler = this;
  cudasim_block = &block_;
  block_.arguments = running.call->arguments;
  block_.grid = running.grid_shown;
  if (block_.size != running.shape.block) {
    block_.size = running.shape.block;
    for (unsigned thread = 0; thread < running.thread_count; ++thread)
      block_.thread_index[thread] = index_in(running.shape.block, thread);
  }
}

void Scheduler::make_room(const KernelCode& code) {
  if (code.saved_bytes > saved_bytes_) {
    saved_bytes_ = std::max(code.saved_bytes, fewest_mapped_bytes);  // which aligns it for vectors
    saved_ = zeroed_array<char>(saved_bytes_);
    block_.saved = saved_.get();
  }
  if (code.local_bytes * running.thread_count > open_local_bytes_) {
    open_local_bytes_ = code.local_bytes * running.thread_count;
    if (!open_pages(local_memory_.begin, open_local_bytes_ + 2 * local_slack))
      give_up(why_pages_are_refused().c_str());
  }
}

void Scheduler::run_block(const KernelCode& code, std::uint64_t linear, bool is_watched) {
  code_ = &code;
  make_room(code);
  block_.linear = linear;
  block_.index = index_in(block_.grid, linear);
  block_.thread = 0;
  block_.is_watched = is_watched;
  block_.fruitless_polls = 0;
  if (is_watched) {
    static std::uint64_t watched_blocks = 0;
    block_.serial = ++watched_blocks;
    block_.flags = FlagUse::none;
    std::fill_n(block_.last_write.begin(), running.thread_count, nullptr);
    if (std::exchange(block_.has_undefined_values, false)) block_.undefined_from.fill(nullptr);
    note_new_block();
    forget_async_copies();
  }
  meetings_.begin_block();
  run_fiber(fibers_.take());
}

void Scheduler::resume() { run_fiber(std::exchange(paused_fiber_, Fibers::home)); }

void Scheduler::run_fiber(unsigned fiber) {
  const work::BlockAccount account;
  if (running.observer != nullptr) running.observer->begin_block(block_.linear);
  fibers_.switch_to(fiber);
  if (!is_paused() && (has_lost_fibers_ || !meetings_.all_have_ended())) drop_threads();
  if (running.observer != nullptr) running.observer->end_block();
}

void Scheduler::pause() {
  paused_fiber_ = fibers_.current();
  fibers_.switch_to(Fibers::home);
  show_to_debugger();
}

bool Scheduler::has_ready_threads() {
  if (!meetings_.ready.empty()) return true;
  if (meetings_.all_have_ended()) return false;
  meetings_.end_stall();
  return true;
}

// What each fiber does while no thread is parked on it.
void Scheduler::work() {
  Scheduler& self = *this_scheduler;
  for (;;) {
    unsigned next_fiber = Fibers::home;
    while (next_fiber == Fibers::home && self.has_ready_threads()) {
      const Group group = self.meetings_.ready.pop();
      next_fiber = group.fiber;
      if (group.fiber == 0) self.run(group);
    }
    self.fibers_.give_back(self.fibers_.current());
    self.fibers_.switch_to(next_fiber);
  }
}

void Scheduler::run(Group group) {
  // A debugger must see each thread's position, and an observer keeps a warp's trace until it ends.
  unsigned most = group.size();
  if (running.observer != nullptr)
    most = std::min(most, limits::warp_size - group.first % limits::warp_size);
  if (running.call->kernel->debugger_view != nullptr) most = 1;
  for (const CommonValue& value : code_->points[group.point].common_values)
    most = count_alike(block_.saved + value.offset + group.first * value.bytes, value.bytes, most);
  if (group.size() > most) {
    meetings_.ready.push_front(group.part(group.first + most, group.end));
    group.end = group.first + most;
  }
  running_group_ = group;
  block_.thread = group.first;
  block_.end = group.end;
  show_to_debugger();
  code_->run(&block_, group.point, group.first, group.end);
  settle(running_group_.first, running_group_.end);
}

// Hands threads that have just run over to the meetings, by the points that they came to.
void Scheduler::settle(unsigned first, unsigned end) {
  while (first < end) {
    const std::uint16_t& point = block_.next_point[first];
    const Group group = Group{code_->points[point].wait, 0, 0, point, 0}.part(
        first, first + count_alike(&point, sizeof point, end - first));
    first = group.end;
    if (point == 0) {
      meetings_.end(group);
    } else {
      cudasim_call_site = group.site;
      work::spend(work::wait_steps * group.size());
      meetings_.wait(group);
    }
  }
}

// Takes the running thread out of its group, and returns it as a group that is parked here.
Group Scheduler::leave_group(CodeSite& site) {
  const unsigned thread = block_.thread;
  if (thread + 1 < running_group_.end)
    meetings_.ready.push_front(running_group_.part(thread + 1, running_group_.end));
  settle(running_group_.first, thread);
  return Group{&site, 0, 0, 0, static_cast<std::uint16_t>(fibers_.current())}.part(thread,
                                                                                   thread + 1);
}

// Returns when it is the running thread's turn again.
void Scheduler::park() {
  const unsigned thread = block_.thread;
  has_ready_threads();
  const bool is_next_parked = meetings_.ready.front().fiber != 0;
  fibers_.switch_to(is_next_parked ? meetings_.ready.pop().fiber : fibers_.take());
  running_group_ = running_group_.part(thread, thread + 1);
  block_.thread = thread;
  block_.end = thread + 1;
  show_to_debugger();
}

std::uint32_t Scheduler::wait(CodeSite& site) {
  work::spend(work::wait_steps);
  meetings_.wait(leave_group(site));
  park();
  return block_.result[block_.thread];
}

// Its fiber stays where it stands until the block ends.
void Scheduler::end_thread(CodeSite& site) {
  meetings_.end(leave_group(site));
  has_lost_fibers_ = true;
  if (meetings_.all_have_ended()) abandon_block();
  park();
  __builtin_unreachable();
}

void Scheduler::let_others_run(CodeSite& site) {
  meetings_.wait_for_a_turn(leave_group(site));
  park();
  cudasim_call_site = &site;
}

void Scheduler::show_to_debugger() const {
  if (uint3* view = running.call->kernel->debugger_view) {
    const std::array position{block_.thread_index[block_.thread], block_.index, block_.size,
                              block_.grid};
    std::copy(position.begin(), position.end(), view);
  }
}

void Scheduler::abandon_block() {
  fibers_.switch_to(Fibers::home);
  __builtin_unreachable();
}

[[gnu::noinline]] void stop_kernel(cudaError_t error) {
  running.error = error;
  this_scheduler->abandon_block();
}

}  // namespace cudasim
