#include "execution/turns.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <deque>
#include <vector>

#include "base/findings.hpp"
#include "base/immortal.hpp"
#include "checks/visits.hpp"
#include "execution/paused_block.hpp"
#include "execution/progress.hpp"
#include "execution/schedule.hpp"
#include "execution/workers.hpp"
#include "rehearsal/rehearsal.hpp"

namespace cudasim::turns {
namespace {

constexpr std::uint64_t blocks_in_a_wave = 8;

struct Turn {
  std::uint64_t block;
  Scheduler* scheduler;  // null until the block has begun
};

// Each paused block keeps a scheduler. They are slow to make, so later launches use them again.
struct SpareSchedulers {
  std::vector<Scheduler*> all;
};

class Wave {
 public:
  Wave(const KernelCode& unwatched_code, const std::function<bool(std::uint64_t)>& is_watched)
      : unwatched_code_(unwatched_code), is_watched_(is_watched) {}

  void run(std::uint64_t first, std::uint64_t end) {
    for (std::uint64_t block = first; block < end; ++block) queue_.push_back({block, nullptr});
    blocks_ = end - first;
    while (!queue_.empty() && !device_has_failed()) {
      schedule::shuffle(queue_, [](const Turn& turn) { return turn.block; });
      while (!queue_.empty() && !device_has_failed()) take_turn();
      if (!at_barrier_.empty() && !device_has_failed()) pass_grid_barrier();
    }
  }

  // Drops the blocks that a failure has left paused.
  void finish() {
    for (Scheduler* scheduler : borrowed_) {
      scheduler->drop_threads();
      immortal<SpareSchedulers>().all.push_back(scheduler);
    }
    workers::first_scheduler().take_over();
  }

  // The blocks that have not begun go first, and then the latest to pause.
  void let_later_blocks_overtake() {
    if (queue_.empty() || running.observer != nullptr) return;
    queue_.insert(std::find_if(queue_.begin() + 1, queue_.end(), has_begun), own_turn());
    pause();
  }

  // Only a cooperative launch promises that a later block can begin while this one waits.
  void wait_for_other_blocks() {
    const auto may_be_awaited = [](const Turn& turn) {
      return has_begun(turn) || turn.block < this_block().linear || running.shape.is_cooperative;
    };
    if (std::none_of(queue_.begin(), queue_.end(), may_be_awaited)) return;
    queue_.push_back(own_turn());
    pause();
  }

  void wait_for_grid() {
    barrier_site_ = cudasim_call_site;
    at_barrier_.push_back(own_turn());
    pause();
  }

 private:
  static bool has_begun(const Turn& turn) { return turn.scheduler != nullptr; }
  static Turn own_turn() { return {this_block().linear, this_scheduler}; }

  static void pause() {
    const PausedBlock state;
    this_scheduler->pause();
    state.restore();
  }

  Scheduler& idle_scheduler() {
    if (idle_.empty()) {
      std::vector<Scheduler*>& spare = immortal<SpareSchedulers>().all;
      if (spare.empty()) spare.push_back(new Scheduler(0));
      idle_.push_back(borrowed_.emplace_back(spare.back()));
      spare.pop_back();
    }
    Scheduler& scheduler = *idle_.back();
    idle_.pop_back();
    return scheduler;
  }

  void take_turn() {
    const Turn turn = queue_.front();
    queue_.pop_front();
    Scheduler& scheduler = has_begun(turn) ? *turn.scheduler : idle_scheduler();
    scheduler.take_over();
    if (has_begun(turn)) {
      scheduler.resume();
    } else {
      progress::show(turn.block);
      const bool is_watched = is_watched_(turn.block);
      scheduler.run_block(is_watched ? running.call->kernel->checked : unwatched_code_, turn.block,
                          is_watched);
    }
    if (!scheduler.is_paused()) idle_.push_back(&scheduler);
  }

  void pass_grid_barrier() {
    if (at_barrier_.size() != blocks_) {
      report_always(FindingKind::deadlock, site_of(*barrier_site_),
                    {fmt::format("deadlock: only {} of {} come to this barrier for the whole grid",
                                 at_barrier_.size(), counted(blocks_, "block")),
                     {"in " + describe_kernel(running.call->name, running.shape)},
                     "Let every thread reach grid.sync(): guard the work with `if (i < n)`, and do "
                     "not return early."});
      running.error = cudaErrorLaunchTimeout;
    }
    note_grid_barrier();
    queue_.swap(at_barrier_);
  }

  const KernelCode& unwatched_code_;
  const std::function<bool(std::uint64_t)>& is_watched_;
  std::uint64_t blocks_ = 0;
  std::deque<Turn> queue_;
  std::deque<Turn> at_barrier_;
  CodeSite* barrier_site_ = nullptr;
  std::vector<Scheduler*> idle_{&workers::first_scheduler()};
  std::vector<Scheduler*> borrowed_;
};

Wave* present_wave = nullptr;

[[noreturn]] void stop_in_plain_launch() {
  {
    const FindingsLock lock;
    report(FindingKind::failed_launch, operation(running.operation).site, [] {
      return Explanation{
          fmt::format("kernel {} waits for its whole grid, but this launch is not cooperative",
                      running.call->name),
          {describe_position()},
          "Launch it with cudaLaunchCooperativeKernel, or split it into two kernels at the "
          "barrier.",
          calling_site(),
          "the barrier is here"};
    });
  }
  stop_kernel(cudaErrorLaunchFailure);
}

}  // namespace

void run_blocks(std::uint64_t first, std::uint64_t end, const KernelCode& unwatched_code,
                const std::function<bool(std::uint64_t)>& is_watched) {
  Wave wave(unwatched_code, is_watched);
  present_wave = &wave;
  const std::uint64_t width = running.shape.is_cooperative ? end - first : blocks_in_a_wave;
  for (; first < end && !device_has_failed(); first += width)
    wave.run(first, std::min(first + width, end));
  present_wave = nullptr;
  wave.finish();
}

[[gnu::noinline]] void let_later_blocks_overtake() {
  if (present_wave != nullptr) present_wave->let_later_blocks_overtake();
}

void wait_for_other_blocks() {
  if (present_wave != nullptr) present_wave->wait_for_other_blocks();
}

}  // namespace cudasim::turns

using namespace cudasim;

bool cudasim_is_cooperative() { return running.shape.is_cooperative; }

void cudasim_wait_for_grid() {
  if (!running.shape.is_cooperative) turns::stop_in_plain_launch();
  if (rehearsal::is_on) rehearsal::stop();
  turns::present_wave->wait_for_grid();
}
