#include "checks/stray_access.hpp"

#include <fmt/format.h>
#include <sys/mman.h>

#include <algorithm>

#include "base/findings.hpp"
#include "base/program_image.hpp"
#include "execution/scheduler.hpp"
#include "memory/address_space.hpp"

namespace cudasim {
namespace {

// A thread's own variables, the kernel's arguments, and literals and constant tables.
bool is_allowed(const Access& access) {
  if (this_scheduler->local_memory().holds(access.address)) return true;
  const AddressRange arguments{address_of(running.call->arguments),
                               running.call->kernel->argument_bytes};
  return !access.writes() && (arguments.holds(access.address) || is_read_only_data(access.address));
}

// Registered memory has no empty space behind it, so there a near miss must be guessed.
const Buffer* narrowly_missed_buffer(std::uintptr_t address) {
  const Buffer* before = adopted_buffer_before(address);
  if (before == nullptr || address - before->begin >= before->bytes + variable_padding)
    return nullptr;
  return before->kind == BufferKind::symbol || before->last_kernel == running.operation ? before
                                                                                        : nullptr;
}

bool is_mapped(std::uintptr_t address) {
  const std::size_t page = page_size();
  return !arena::range.holds(address) && msync(pointer_at(address / page * page), 1, MS_ASYNC) == 0;
}

// The argument from which the access lies 2^32 elements away, less a few.
const Buffer* buffer_of_wrapped_index(const Access& access) {
  constexpr std::uintptr_t wrap = std::uintptr_t{1} << 32, near = 1 << 16;
  for (const PointerParameter& pointer : running.call->kernel->pointers) {
    const std::uintptr_t first = address_of(running.call->argument(pointer));
    const std::size_t element_bytes =
        pointer.element_bytes != 0 ? pointer.element_bytes : access.bytes;
    if (wrap - 1 - (access.address - first) / element_bytes < near) return find_buffer(first);
  }
  for (const Variable* variable : running.call->kernel->shared_variables) {
    const std::uintptr_t first = address_of(variable->address);
    if (wrap - 1 - (access.address - first) / access.bytes < near) return find_buffer(first);
  }
  return nullptr;
}

constexpr const char* cure_for_wrapped_index =
    "An unsigned index has gone below zero. A guard such as `i - 1 >= 0` is always true for "
    "threadIdx and other unsigned numbers: write `i >= 1`.";

// As in a lambda that has captured `this`.
bool is_through_a_member(const Access& access) {
  constexpr std::size_t object_bytes = 4096;
  const Table<const PointerParameter>& pointers = running.call->kernel->pointers;
  return std::any_of(pointers.begin(), pointers.end(), [&](const PointerParameter& pointer) {
    return pointer.is_member != 0 &&
           access.address - address_of(running.call->argument(pointer)) < object_bytes;
  });
}

void report_wild_pointer(const Access& access) {
  constexpr std::uintptr_t near_null = std::uintptr_t{1} << 20;
  const bool is_null = access.address < near_null;
  report(FindingKind::wild_pointer, access.site(), [&] {
    return Explanation{
        fmt::format("{} through a {} pointer", access.noun(), is_null ? "null" : "wild"),
        {describe_position()},
        is_null ? "Check that cudaMalloc succeeded, and that it set the very pointer that the "
                  "kernel is given."
                : "The address is nowhere near a buffer: check that the pointer was set, and that "
                  "the index has not overflowed or gone below zero."};
  });
}

void report_host_pointer(const Access& access, const std::string& variable) {
  report(FindingKind::host_pointer, access.site(), [&] {
    return Explanation{
        fmt::format("a kernel {} host memory, which the GPU cannot reach",
                    access.writes() ? "writes" : "reads"),
        {describe_position(),
         variable.empty()
             ? "the address is from malloc, new or a container, or is a local variable's"
             : fmt::format("the address is in the host's variable `{}`", variable)},
        is_through_a_member(access) ? "A struct or a lambda that the kernel is given holds a "
                                      "host's pointer. If that is `this`, "
                                      "copy the members to local variables and capture those; "
                                      "otherwise allocate it with cudaMalloc."
                                    : "Allocate a buffer with cudaMalloc, copy to and from it with "
                                      "cudaMemcpy, and give the "
                                      "kernel that pointer."};
  });
}

// A neighbour of the first element, row or plane is not this far before the array.
bool is_overflow(const Buffer& buffer, const Access& access) {
  constexpr std::size_t far_elements = std::size_t{1} << 24;
  const std::size_t element_bytes = std::max<std::size_t>(buffer.element_bytes, 1);
  return access.address < buffer.begin &&
         (buffer.begin - access.address) / element_bytes > far_elements;
}

const char* cure_for_overrun(const Buffer& buffer, const Access& access) {
  if (mode == Mode::kernel && buffer_of_wrapped_index(access) == &buffer)
    return cure_for_wrapped_index;
  if (is_overflow(buffer, access)) {
    return "An index so far below zero has usually overflowed, as an int ends at 2^31. Compute it "
           "in std::size_t, widening before you multiply, and keep it in one.";
  }
  if (access.address < buffer.begin)
    return "The index is below zero: treat the first element as a case of its own.";
  if (buffer.kind != BufferKind::shared) {
    return "Guard the access with `if (i < n)`, and check that the buffer was given n * "
           "sizeof(element) bytes.";
  }
  return buffer.name.empty() ? "Give the array's size, in bytes, as the launch's third parameter: "
                               "<<<grid, block, bytes>>>."
                             : "Make the array as large as the block, and index it by threadIdx, "
                               "not by the global index.";
}

}  // namespace

[[gnu::noinline]] bool report_missed_buffer(const Buffer& buffer, Access access) {
  const FindingsLock lock;
  const auto index = [&] { return describe_index(buffer, access.address, access.bytes); };
  if (buffer.is_freed) {
    report(FindingKind::use_after_free, access.site(), [&] {
      return Explanation{fmt::format("{} of a buffer that has been freed", access.noun()),
                         {describe_who_runs(), index(), describe(buffer)},
                         "Free a buffer once, after its last use."};
    });
  } else {
    report(FindingKind::out_of_bounds, access.site(), [&] {
      return Explanation{
          fmt::format("out-of-bounds {}{}: {}", access.noun(),
                      buffer.space == Space::shared ? " in shared memory" : "", index()),
          {describe_who_runs(), describe(buffer)},
          cure_for_overrun(buffer, access)};
    });
  }
  return is_within_slack(buffer, access.address, access.bytes);
}

[[gnu::noinline]] void check_outside_buffers(const Access& access) {
  const Buffer* missed = narrowly_missed_buffer(access.address);
  if (missed == nullptr && is_allowed(access)) return;
  {
    const FindingsLock lock;
    if (missed != nullptr) {
      report_missed_buffer(*missed, access);
    } else if (const Buffer* wrapped = buffer_of_wrapped_index(access)) {
      report_missed_buffer(*wrapped, access);
    } else if (is_mapped(access.address)) {
      report_host_pointer(
          access, is_static_data(access.address) ? linker_symbol(access.address).name() : "");
    } else {
      report_wild_pointer(access);
    }
  }
  stop_kernel(cudaErrorIllegalAddress);
}

}  // namespace cudasim
