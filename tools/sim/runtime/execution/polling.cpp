#include "execution/polling.hpp"

#include <thread>
#include <utility>

#include "base/findings.hpp"
#include "checks/windows.hpp"
#include "execution/turns.hpp"
#include "execution/workers.hpp"

namespace cudasim {
namespace {

constexpr std::uint32_t polls_per_turn = 64;
constexpr std::uint32_t polls_per_turn_of_a_block = 256;
constexpr std::uint32_t polls_between_yields = 1024;
constexpr std::uint32_t deadlock_polls = 10'000'000;

[[noreturn]] void stop_at_deadlock(CodeSite& site) {
  {
    const FindingsLock lock;
    report_always(FindingKind::deadlock, site_of(site),
                  {"deadlock: this thread waits for a value that no thread of its block changes",
                   {describe_position(),
                    "blocks may run one after another, so none can wait for a later one"},
                   "Release every lock that is taken, and end the kernel where blocks must wait "
                   "for each other."});
  }
  stop_kernel(cudaErrorLaunchTimeout);
}

}  // namespace

[[gnu::noinline]] void poll(std::uintptr_t address, CodeSite& site) {
  RunningBlock& block = this_block();
  if (std::exchange(block.polled[block.thread], address) != address ||
      ++block.fruitless_polls % polls_per_turn != 0) {
    return;
  }
  if (device_has_failed()) this_scheduler->abandon_block();
  if (block.fruitless_polls >= deadlock_polls) {
    if (workers::all_are_stuck()) stop_at_deadlock(site);
    block.fruitless_polls = 0;
  }
  if (block.is_watched) {
    close_windows();  // so that the next store is seen, and counts as progress
  } else if (block.fruitless_polls % polls_between_yields == 0 && workers::count() > 1) {
    std::this_thread::yield();  // the worker that it waits for may need this core
  }
  if (block.fruitless_polls % polls_per_turn_of_a_block == 0) turns::wait_for_other_blocks();
  this_scheduler->let_others_run(site);
}

}  // namespace cudasim
