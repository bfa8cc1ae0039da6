#include "execution/grid.hpp"

#include <algorithm>
#include <utility>
#include <vector>

#include "base/settings.hpp"
#include "checks/windows.hpp"
#include "execution/block_samples.hpp"
#include "execution/progress.hpp"
#include "execution/turns.hpp"
#include "execution/work_limit.hpp"
#include "execution/workers.hpp"
#include "rehearsal/rehearsal.hpp"

namespace cudasim {
namespace {

// Waking the other workers for fewer would cost more than it gains.
constexpr std::uint64_t fewest_threads_to_share = 2048;

void run_watched(std::uint64_t first, std::uint64_t end) {
  turns::run_blocks(first, end, running.call->kernel->checked, [](std::uint64_t) { return true; });
  close_windows();
  if (settings.checks) block_counts.checked += end - first;
}

void run_unwatched(const KernelCode& code, std::uint64_t first, std::uint64_t end) {
  const Kernel& kernel = *running.call->kernel;
  const bool is_worth_sharing =
      end - first > 1 && (end - first) * running.thread_count >= fewest_threads_to_share;
  if (is_worth_sharing && kernel.is_serial == 0 && kernel.debugger_view == nullptr &&
      !work::is_limited() && !running.shape.is_cooperative) {
    workers::run_blocks(code, first, end);
  } else {
    turns::run_blocks(first, end, code, [](std::uint64_t) { return false; });
  }
}

// Nothing records what an unchecked block writes, so afterwards any byte may have a value.
void count_all_memory_as_written() {
  for (Buffer& buffer : all_buffers()) {
    if (buffer.kind != BufferKind::shared) buffer.written = {};
  }
}

void run_with_a_sample_checked(const KernelCode& unchecked,
                               const std::vector<std::uint64_t>& sample) {
  std::uint64_t next = 0;
  for (const std::uint64_t block : sample) {
    if (next < block) {
      run_unwatched(unchecked, next, block);
      count_all_memory_as_written();
    }
    next = block + 1;
    run_watched(block, next);
  }
}

// The checked blocks and the others must all be under way together.
void run_cooperatively_with_a_sample_checked(const KernelCode& unchecked,
                                             const std::vector<std::uint64_t>& sample) {
  count_all_memory_as_written();
  turns::run_blocks(0, volume_of(running.shape.grid), unchecked, [&](std::uint64_t block) {
    return std::binary_search(sample.begin(), sample.end(), block);
  });
  close_windows();
  block_counts.checked += sample.size();
}

// The first block shows how much work each is to count.
void run_with_a_sample_counted(const KernelCode& unchecked, std::uint64_t blocks) {
  const std::uint64_t steps_before = work::steps_of_all_blocks;
  run_watched(0, 1);
  const std::uint64_t steps = work::steps_of_all_blocks - steps_before + running.thread_count;
  const std::vector<std::uint64_t> others = other_blocks_to_count(blocks, steps);
  if (others.size() + 1 == blocks) return run_watched(1, blocks);

  const auto run_unseen = [&](std::uint64_t first, std::uint64_t end) {
    if (first == end) return;
    KernelObserver* const observer = std::exchange(running.observer, nullptr);
    run_unwatched(unchecked, first, end);
    running.observer = observer;
    count_all_memory_as_written();
  };
  std::uint64_t next = 1;
  for (const std::uint64_t block : others) {
    run_unseen(next, block);
    next = block + 1;
    run_watched(block, next);
  }
  run_unseen(next, blocks);
  running.observer->counted_a_sample();
}

void run_rehearsed_blocks() {
  const std::vector<std::uint64_t> blocks = rehearsal::blocks_to_run();
  const Scheduler::Shift shift(workers::first_scheduler());
  for (const std::uint64_t block : blocks)
    this_scheduler->run_block(running.call->kernel->checked, block, true);
}

}  // namespace

void run_grid(bool pointers_are_sound) {
  running.grid_shown = running.shape.grid;
  running.thread_count = volume_of(running.shape.block);
  work::require_affordable(running.shape);
  if (rehearsal::is_on) return run_rehearsed_blocks();

  const Kernel& kernel = *running.call->kernel;
  const KernelCode& fastest =
      kernel.unchecked.run != nullptr && pointers_are_sound ? kernel.unchecked : kernel.checked;
  const std::uint64_t blocks = volume_of(running.shape.grid);
  block_counts.launched += blocks;
  const progress::Launch shown(blocks);
  const Scheduler::Shift shift(workers::first_scheduler());
  if (running.observer != nullptr && settings.fast && kernel.unchecked.run != nullptr &&
      kernel.counts_work() && !running.shape.is_cooperative)
    return run_with_a_sample_counted(fastest, blocks);
  const std::vector<std::uint64_t> sample = blocks_to_check(blocks);
  if (running.observer != nullptr || (settings.checks && sample.empty())) {
    run_watched(0, blocks);
  } else if (settings.checks && running.shape.is_cooperative) {
    run_cooperatively_with_a_sample_checked(fastest, sample);
  } else if (settings.checks) {
    run_with_a_sample_checked(fastest, sample);
  } else {
    run_unwatched(fastest, 0, blocks);
  }
}

}  // namespace cudasim
