#include "checks/kernel_access.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "base/findings.hpp"
#include "checks/async_copies.hpp"
#include "checks/pending_work.hpp"
#include "checks/races.hpp"
#include "checks/stray_access.hpp"
#include "checks/windows.hpp"
#include "execution/polling.hpp"
#include "execution/scheduler.hpp"
#include "execution/turns.hpp"
#include "execution/work_limit.hpp"
#include "hooks/test_observers.hpp"
#include "memory/poison.hpp"
#include "rehearsal/rehearsal.hpp"

namespace cudasim {
namespace {

[[gnu::noinline]] void begin_use(Buffer& buffer) {
  const bool is_first_block =
      std::exchange(buffer.last_kernel, running.operation) != running.operation;
  buffer.last_block = this_block().serial;
  if (buffer.kind == BufferKind::shared) {
    buffer.written.set(0, buffer.bytes, false);
  } else if (is_first_block) {
    begin_kernel_use(buffer);
    if (buffer.is_on_host) show_what_the_host_wrote(buffer);
  }
}

// A struct's padding, or a field not needed, is copied with the rest. That is no mistake, so a wide
// read of what a kernel has built needs only some of its bytes. A matrix has no padding.
bool is_uninitialised(const Buffer& buffer, const Access& access) {
  if (buffer.kind == BufferKind::managed) return is_poisoned(access.address, access.bytes);
  const std::size_t offset = access.address - buffer.begin;
  if (buffer.written.all(offset, access.bytes)) return false;
  return buffer.written.none(offset, access.bytes) ||
         (access.bytes > sizeof(float) && access.code->matrix != MatrixAccess::none) ||
         (access.bytes <= sizeof(double) && !buffer.kernel_has_written);
}

const char* cure_for_uninitialised(const Buffer& buffer, const Access& access) {
  if (buffer.space == Space::shared) {
    return "Shared memory starts as rubbish in every block: write each element that is read, then "
           "__syncthreads().";
  }
  if (buffer.pitch != 0 && (access.address - buffer.begin) % buffer.pitch >= buffer.row_bytes) {
    return "This is the padding behind a row. Rows from cudaMallocPitch lie a pitch apart, in "
           "bytes: row y begins at (char*)pointer + y * pitch.";
  }
  return "New memory is not zeroed: fill it first, and remember that cudaMemcpy and cudaMemset "
         "count bytes, not elements.";
}

[[gnu::noinline]] void report_uninitialised(const Buffer& buffer, Access access, SiteId site) {
  report(FindingKind::uninitialised_read, site, [&] {
    if (const SiteId copy = async_copy_to(access.address)) {
      return Explanation{"this reads " + describe_index(buffer, access.address, access.bytes) +
                             " before its asynchronous copy has arrived",
                         {describe_position(), describe(buffer)},
                         "Each thread must commit its copies and wait for them, with "
                         "__pipeline_wait_prior or cp.async.wait_group, before the barrier.",
                         copy,
                         "the copy begins here"};
    }
    const bool is_shared = buffer.space == Space::shared;
    return Explanation{fmt::format("uninitialised read{}: nothing has written {}",
                                   is_shared ? " in shared memory" : "",
                                   describe_index(buffer, access.address, access.bytes)),
                       {describe_position(), describe(buffer)},
                       cure_for_uninitialised(buffer, access)};
  });
}

[[gnu::noinline]] void report_undefined_shuffle(SiteId store) {
  report(FindingKind::warp_mask, site_of(*this_block().undefined_from[this_block().thread]), [&] {
    return Explanation{
        "this shuffle reads a lane that has left the kernel, so its result is undefined",
        {describe_position()},
        "Keep the whole warp for the shuffle, and let lanes past the end bring a neutral value "
        "such as 0.",
        store,
        "the thread goes on to write memory here"};
  });
}

[[gnu::noinline]] void report_constant_write(const Buffer& buffer, SiteId site) {
  report(FindingKind::wrong_memory, site, [&] {
    return Explanation{"a kernel writes constant memory, which it may only read",
                       {describe_position(), describe(buffer)},
                       "Set it from the host with cudaMemcpyToSymbol, or declare it __device__."};
  });
}

void report_atomic_on_local(const Access& access) {
  report(FindingKind::wrong_memory, access.site(), [] {
    return Explanation{"an atomic on a local variable, which only this thread can see",
                       {describe_position()},
                       "Update it with ordinary arithmetic or, if the threads are to share it, "
                       "keep it in __shared__ or global memory."};
  });
}

[[gnu::noinline]] void report_misaligned(const Access& access, std::size_t alignment) {
  const FindingsLock lock;
  report(FindingKind::misaligned, access.site(), [&] {
    Explanation explanation{
        fmt::format("misaligned access: the address must be a multiple of {}, and is {} past one",
                    alignment, counted(access.address % alignment, "byte")),
        {describe_position()},
        "Cast a pointer to a wider type only where it is aligned, and handle the elements before "
        "that one by one."};
    if (const Buffer* buffer = find_buffer(access.address)) {
      explanation.details.push_back(fmt::format(
          "at byte {} of its buffer", static_cast<std::ptrdiff_t>(access.address - buffer->begin)));
      explanation.details.push_back(describe(*buffer));
    }
    return explanation;
  });
}

void require_alignment(const Access& access, std::size_t alignment) {
  if ((access.address & (alignment - 1)) == 0) return;
  report_misaligned(access, alignment);
  stop_kernel(cudaErrorMisalignedAddress);
}

void observe(const Buffer& buffer, const Access& access) {
  running.observer->access({access.code, this_block().thread, buffer.id,
                            access.address - buffer.begin, static_cast<std::uint32_t>(access.bytes),
                            buffer.space, access.kind, buffer.begin, buffer.bytes});
}

// Returns whether the site's next accesses to this buffer may take the fast path.
bool check_buffer_access(Buffer& buffer, const Access& access) {
  RunningBlock& block = this_block();
  if (access.kind == AccessKind::store) block.fruitless_polls = 0;
  if (running.observer != nullptr) observe(buffer, access);
  if (!settings.checks || rehearsal::is_on) return false;

  if (buffer.last_block != block.serial) begin_use(buffer);
  if (buffer.has_rival_copies) check_against_rival_copies(buffer, access);
  if (!cannot_race(buffer, access)) check_for_races(buffer, access);
  if (access.reads() && is_uninitialised(buffer, access))
    report_uninitialised(buffer, access, access.site());
  if (!access.writes()) return true;

  const bool is_constant = buffer.space == Space::constant && !buffer.has_device_address;
  if (is_constant) report_constant_write(buffer, access.site());
  buffer.written.set(access.address - buffer.begin, access.bytes);
  buffer.kernel_has_written = true;
  block.last_write[block.thread] = access.code;
  if (block.undefined_from[block.thread] != nullptr) report_undefined_shuffle(access.site());
  return !is_constant && !block.has_undefined_values && !has_doubtful_write();
}

// Null for memory that needs no check, and for a near miss after which the kernel can go on.
Buffer* buffer_to_check(const Access& access) {
  cudasim_call_site = access.code;
  // The site of a call, such as an atomic, has no alignment of its own.
  require_alignment(access, access.code->alignment != 0 ? access.code->alignment : access.bytes);
  Buffer* buffer = find_buffer(access.address);
  if (buffer == nullptr) {
    check_outside_buffers(access);
    return nullptr;
  }
  const std::size_t copy = buffer->kind == BufferKind::shared ? this_block().shared_offset : 0;
  if (!buffer->is_freed && buffer->holds(access.address - copy, access.bytes)) return buffer;
  Access miss = access;
  miss.address -= copy;
  if (!report_missed_buffer(*buffer, miss)) stop_kernel(cudaErrorIllegalAddress);
  return nullptr;
}

// A counter that many blocks add to is no flag: pausing at each would only be slow.
void note_use_of_flag(const Access& access) {
  FlagUse& use = this_block().flags;
  if (use == FlagUse::has_set_one && access.reads()) {
    use = FlagUse::has_been_overtaken;
    turns::let_later_blocks_overtake();
  } else if (use == FlagUse::none && access.writes() && access.manner != Manner::atomic) {
    use = FlagUse::has_set_one;
  }
}

// Returns the buffer, if the site may open a window onto it.
Buffer* check(const Access& access) {
  Buffer* buffer = buffer_to_check(access);
  if (buffer == nullptr) return nullptr;
  work::spend(work::access_steps);
  if (access.manner == Manner::volatile_access && !access.writes())
    poll(access.address, *access.code);
  if (!this_block().is_watched) return nullptr;
  if (access.manner != Manner::plain && buffer->space == Space::global) note_use_of_flag(access);
  return check_buffer_access(*buffer, access) ? buffer : nullptr;
}

}  // namespace

void check_kernel_access(const Access& access) { check(access); }

// Keep what is rare out of line, with gnu::noinline. All else is copied in here, at every depth,
// and that can double the time that the runtime takes to build.
[[gnu::flatten]] void check_and_open_window(const Access& access) {
  Buffer* buffer = check(access);
  if (buffer != nullptr) open_window(*buffer, access);
}

bool check_atomic(const Access& access) {
  if (this_block().is_watched) {
    if (this_scheduler->local_memory().holds(access.address)) report_atomic_on_local(access);
    check(access);
    return false;
  }
  const Buffer* buffer = buffer_to_check(access);
  return buffer != nullptr && buffer->kind != BufferKind::shared;
}

}  // namespace cudasim
