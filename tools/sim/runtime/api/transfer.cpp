#include "api/transfer.hpp"

#include <fmt/format.h>

#include <array>
#include <cstdint>
#include <cstring>

#include "api/handles.hpp"
#include "api/pointers.hpp"
#include "checks/host_access.hpp"
#include "checks/host_bounds.hpp"
#include "checks/host_loan.hpp"
#include "checks/pending_work.hpp"
#include "execution/work_limit.hpp"
#include "graphs/capture.hpp"
#include "hooks/test_observers.hpp"
#include "rehearsal/rehearsal.hpp"

namespace cudasim {
namespace {

bool is_pinned(const Operand& side) {
  return side.buffer != nullptr &&
         (side.buffer->kind == BufferKind::pinned || side.buffer->kind == BufferKind::registered);
}
bool is_on_device(const Operand& side) { return side.buffer != nullptr && !is_pinned(side); }
bool is_only_on_device(const Operand& side) {
  return side.buffer != nullptr && !side.buffer->is_on_host;
}
std::uint32_t buffer_id(const Operand& side) {
  return side.buffer != nullptr ? side.buffer->id : 0;
}

Region region_of(const Operand& side, Extent extent) {
  return {side.address - side.buffer->begin, extent.width, side.pitch, extent.rows};
}

// From the first byte to the last. Saturates, so that an absurd extent fits nowhere.
std::size_t span_of(const Operand& side, Extent extent) {
  std::size_t span = 0;
  const bool overflows = __builtin_mul_overflow(side.pitch, extent.rows - 1, &span) ||
                         __builtin_add_overflow(span, extent.width, &span);
  return overflows ? SIZE_MAX : span;
}

void require_valid(const Operand& side, Extent extent, const char* role,
                   cudaError_t pitch_error = cudaErrorInvalidPitchValue) {
  if (side.address == 0) {
    throw Refusal{cudaErrorInvalidValue, fmt::format("the {} is a null pointer", role),
                  "Check that its allocation succeeded, and that it set this very pointer."};
  }
  if (side.pitch < extent.width) {
    throw Refusal{
        pitch_error,
        fmt::format("a row is {} bytes, but the {}'s pitch is {}", extent.width, role, side.pitch),
        "Give widths and pitches in bytes."};
  }
  if (side.buffer == nullptr) return;
  if (side.buffer->is_freed) {
    throw Refusal{cudaErrorInvalidValue,
                  fmt::format("the {} has been freed", role),
                  "Free a buffer once, after its last use.",
                  {describe(*side.buffer)},
                  FindingKind::use_after_free};
  }
  const std::size_t span = span_of(side, extent);
  if (!side.buffer->holds(side.address, span)) {
    throw Refusal{cudaErrorInvalidValue,
                  fmt::format("{} from byte {} do not fit in the {}", counted(span, "byte"),
                              static_cast<std::ptrdiff_t>(side.address - side.buffer->begin), role),
                  "Give the allocation and this call the same size: n * sizeof(element).",
                  {describe(*side.buffer)}};
  }
}

void require_direction(const char* call, const Operand& side, const char* role,
                       bool device_expected, cudaMemcpyKind kind) {
  if (device_expected ? side.buffer != nullptr : !is_only_on_device(side)) return;
  constexpr std::array kinds{"HostToHost", "HostToDevice", "DeviceToHost", "DeviceToDevice"};
  const std::string reason = fmt::format("it says cudaMemcpy{}, but the {} is {} memory",
                                         kinds.at(kind), role, device_expected ? "host" : "device");
  const char* cure = find_buffer(side.address) != side.buffer
                         ? "Copy a __device__ or __constant__ variable with cudaMemcpyToSymbol or "
                           "cudaMemcpyFromSymbol."
                         : "The order is destination, source, bytes, direction; the direction must "
                           "match the pointers.";
  if (device_expected) throw Refusal{cudaErrorInvalidValue, reason, cure};
  // A GPU returns no error for this, and copies whichever way the pointers lead.
  report(FindingKind::failed_call, calling_site(), [&] {
    return Explanation{
        fmt::format("{} goes the wrong way: {}", call, reason), {describe(*side.buffer)}, cure};
  });
}

void require_directions(const char* call, const Operand& to, const Operand& from,
                        cudaMemcpyKind kind) {
  if (kind == cudaMemcpyDefault) return;
  const bool to_device = kind == cudaMemcpyHostToDevice || kind == cudaMemcpyDeviceToDevice;
  const bool from_device = kind == cudaMemcpyDeviceToHost || kind == cudaMemcpyDeviceToDevice;
  // The side that can fail goes first.
  if (to_device) require_direction(call, to, "destination", true, kind);
  require_direction(call, from, "source", from_device, kind);
  if (!to_device) require_direction(call, to, "destination", false, kind);
}

cudaMemcpyKind direction_of(const Operand& to, const Operand& from) {
  if (is_on_device(from))
    return is_on_device(to) ? cudaMemcpyDeviceToDevice : cudaMemcpyDeviceToHost;
  return is_on_device(to) ? cudaMemcpyHostToDevice : cudaMemcpyHostToHost;
}

// Even an "Async" copy returns late if it ends in pageable memory. One that starts there returns
// once its source has been staged, which tells the host nothing about the stream.
bool blocks_host(const Operand& to, const Operand& from, bool is_async) {
  if (to.buffer == nullptr || direction_of(to, from) == cudaMemcpyHostToHost) return true;
  return !is_async && !(is_only_on_device(to) && is_only_on_device(from));
}

// Returns false if an earlier kernel has failed, so that the work is never done.
bool begin_transfer(OperationKind kind, const char* call, const Transfer& transfer,
                    Stream& stream) {
  Operation work{kind, call};
  work.transfer = transfer;
  enqueue(stream, std::move(work));
  if (device_has_failed() && transfer.blocks_host) {
    host_follows(stream);
    finish_waiting();
  }
  return !device_has_failed();
}

void end_transfer(const Stream& stream) {
  if (!operation(stream.end.operation).transfer.blocks_host) return;
  host_follows(stream);
  finish_waiting();
}

// Bytes that nothing has written are still unwritten where they arrive.
void copy_row(const Operand& to, const Operand& from, std::size_t row, std::size_t bytes,
              SiteId site) {
  const std::uintptr_t target = to.address + row * to.pitch;
  const std::uintptr_t source = from.address + row * from.pitch;
  std::memmove(pointer_at(target), pointer_at(source), bytes);
  if (to.buffer != nullptr) to.buffer->written.set(target - to.buffer->begin, bytes);
  if (from.buffer != nullptr) {
    const std::size_t source_offset = source - from.buffer->begin;
    from.buffer->written.for_each_gap(
        source_offset, bytes, [&](std::size_t offset, std::size_t count) {
          const std::uintptr_t arrival = target + (offset - source_offset);
          if (is_only_on_device(to)) {
            to.buffer->written.set(arrival - to.buffer->begin, count, false);
            to.buffer->kernel_has_written |= from.buffer->kernel_has_written;
          } else {
            note_unwritten_download(*from.buffer, offset, arrival, count, site);
          }
        });
  }
  if (is_on_device(to) != is_on_device(from)) {
    notify(copy_observer, pointer_at(is_on_device(to) ? source : target), bytes, is_on_device(to));
  }
}

bool is_empty(Extent extent) { return extent.width == 0 || extent.rows == 0; }

void require_valid_copy(const char* call, const Operand& to, const Operand& from, Extent extent,
                        cudaMemcpyKind kind) {
  if (kind < cudaMemcpyHostToHost || kind > cudaMemcpyDefault) {
    throw Refusal{
        cudaErrorInvalidMemcpyDirection, "the direction is not a cudaMemcpyKind",
        "Use cudaMemcpyHostToDevice, cudaMemcpyDeviceToHost or cudaMemcpyDeviceToDevice."};
  }
  if (is_empty(extent)) return;
  require_valid(to, extent, "destination");
  require_valid(from, extent, "source");
  require_directions(call, to, from, kind);
  if (to.buffer == nullptr) check_host_side(call, "destination", to.address, span_of(to, extent));
  if (from.buffer == nullptr) check_host_side(call, "source", from.address, span_of(from, extent));
}

void require_valid_fill(const Operand& to, Extent extent) {
  if (is_empty(extent)) return;
  require_valid(to, extent, "buffer", cudaErrorInvalidValue);
  if (to.buffer == nullptr) {
    throw Refusal{cudaErrorInvalidValue, "the pointer is to ordinary host memory",
                  "Give it a pointer from cudaMalloc; host memory is set with memset."};
  }
}

void fill_row(char* row, std::size_t bytes, Pattern pattern) {
  if (pattern.bytes == 1) {
    std::memset(row, static_cast<int>(pattern.value), bytes);
    return;
  }
  for (std::size_t at = 0; at < bytes; at += pattern.bytes)
    std::memcpy(row + at, &pattern.value, pattern.bytes);
}

void fill_now(const char* call, const Operand& to, Pattern pattern, Extent extent, AsyncIn async) {
  require_valid_fill(to, extent);
  if (is_empty(extent)) return;
  Stream& stream = stream_of(async.value_or(nullptr));
  const Transfer transfer{extent.width * extent.rows, direction_of(to, to), 0, to.buffer->id,
                          !async && to.buffer->is_on_host};
  if (!begin_transfer(OperationKind::memset, call, transfer, stream)) return;
  const Region region = region_of(to, extent);
  begin_copy_use(*to.buffer, region, true, stream);
  if (!rehearsal::is_on || rehearsal::admits_fill(*to.buffer, static_cast<int>(pattern.value),
                                                  extent.width, extent.rows)) {
    work::spend_on_bytes(transfer.bytes);
    for (std::size_t row = 0; row < extent.rows; ++row) {
      fill_row(pointer_at<char>(to.address + row * to.pitch), extent.width, pattern);
      to.buffer->written.set(region.row_offset(row), extent.width);
    }
  }
  end_transfer(stream);
}

}  // namespace

Operand operand(const void* pointer, std::size_t pitch) {
  return {address_of(pointer), pitch, buffer_behind(pointer)};
}

void require_device_range(const Operand& side, std::size_t bytes, const char* role) {
  if (bytes == 0) return;
  require_valid(side, {bytes, 1}, role);
  if (side.buffer == nullptr) {
    throw Refusal{cudaErrorInvalidValue, fmt::format("the {} is ordinary host memory", role),
                  "Give it a pointer from cudaMalloc."};
  }
}

void copy(const char* call, const Operand& to, const Operand& from, Extent extent,
          cudaMemcpyKind kind, AsyncIn async) {
  cudaStream_t handle = async.value_or(nullptr);
  if (is_capturing(handle)) return submit(handle, copy_task(call, to, from, extent, kind));
  require_valid_copy(call, to, from, extent, kind);
  if (is_empty(extent)) return;
  Stream& stream = stream_of(handle);
  const Transfer transfer{extent.width * extent.rows, direction_of(to, from), buffer_id(from),
                          buffer_id(to), blocks_host(to, from, async.has_value())};
  if (!begin_transfer(OperationKind::copy, call, transfer, stream)) return;
  if (from.buffer != nullptr) begin_copy_use(*from.buffer, region_of(from, extent), false, stream);
  if (to.buffer != nullptr) begin_copy_use(*to.buffer, region_of(to, extent), true, stream);
  const SiteId site = operation(stream.end.operation).site;
  if (!rehearsal::is_on ||
      rehearsal::admits_copy(to.buffer, from.buffer, extent.width, extent.rows)) {
    work::spend_on_bytes(transfer.bytes);
    for (std::size_t row = 0; row < extent.rows; ++row) copy_row(to, from, row, extent.width, site);
  }
  end_transfer(stream);
}

void fill(const char* call, const Operand& to, int value, Extent extent, AsyncIn async) {
  fill(call, to, Pattern{static_cast<unsigned>(value), 1}, extent, async);
}

void fill(const char* call, const Operand& to, Pattern pattern, Extent extent, AsyncIn async) {
  cudaStream_t handle = async.value_or(nullptr);
  if (is_capturing(handle)) return submit(handle, fill_task(call, to, pattern, extent));
  fill_now(call, to, pattern, extent, async);
}

Task copy_task(const char* call, const Operand& to, const Operand& from, Extent extent,
               cudaMemcpyKind kind) {
  require_valid_copy(call, to, from, extent, kind);
  const HostLoan destination(to.address), source(from.address);
  return {cudaGraphNodeTypeMemcpy, [=](cudaStream_t stream) {
            if (destination.check_still_held("to") && source.check_still_held("from"))
              copy(call, to, from, extent, kind, stream);
          }};
}

Task fill_task(const char* call, const Operand& to, Pattern pattern, Extent extent) {
  require_valid_fill(to, extent);
  return {cudaGraphNodeTypeMemset,
          [=](cudaStream_t stream) { fill_now(call, to, pattern, extent, stream); }};
}

}  // namespace cudasim
