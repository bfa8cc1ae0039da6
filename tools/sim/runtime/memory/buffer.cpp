#include "memory/buffer.hpp"

#include <fmt/format.h>

#include <array>

#include "base/findings.hpp"

namespace cudasim {

const char* name_of(BufferKind kind) {
  constexpr std::array names{"device", "pinned", "managed", "registered", "symbol", "shared"};
  return names[static_cast<std::size_t>(kind)];
}

const char* releasing_call(const Buffer& buffer) {
  if (buffer.is_from_kernel) return "free or delete in a kernel";
  const auto either = [&](const char* runtime, const char* driver) {
    return buffer.is_from_driver ? driver : runtime;
  };
  if (buffer.is_array) return either("cudaFreeArray", "cuArrayDestroy");
  if (buffer.kind == BufferKind::registered)
    return either("cudaHostUnregister", "cuMemHostUnregister");
  if (buffer.kind == BufferKind::pinned) return either("cudaFreeHost", "cuMemFreeHost");
  return either("cudaFree", "cuMemFree");
}

std::string describe(const Buffer& buffer) {
  const std::string size = counted(buffer.bytes, "byte");
  if (buffer.kind == BufferKind::shared && buffer.name.empty()) {
    return fmt::format(
        "the buffer is the {} of dynamic shared memory that the launch at {} asks for", size,
        describe(buffer.allocated_at));
  }
  if (!buffer.name.empty()) {
    const char* space = buffer.space == Space::shared     ? "shared"
                        : buffer.space == Space::constant ? "constant"
                        : buffer.is_on_host               ? "managed"
                                                          : "device";
    return fmt::format("the buffer is `{}`, {} of {} memory, declared at {}", buffer.name, size,
                       space, describe(locate(buffer.allocated_at)));
  }
  return fmt::format("the buffer is {} of {} memory, allocated at {}{}", size, name_of(buffer.kind),
                     describe(buffer.allocated_at),
                     buffer.is_freed ? " and freed at " + describe(buffer.freed_at) : "");
}

std::string describe_index(const Buffer& buffer, std::uintptr_t address, std::size_t access_bytes) {
  const std::size_t element = buffer.element_bytes != 0 ? buffer.element_bytes : access_bytes;
  const auto offset = static_cast<std::ptrdiff_t>(address - buffer.begin);
  // As from memcpy, whose length says nothing of the elements.
  if (buffer.element_bytes == 0 && access_bytes > sizeof(double)) {
    return fmt::format("bytes {} to {} of {}", offset,
                       offset + static_cast<std::ptrdiff_t>(access_bytes) - 1, buffer.bytes);
  }
  const auto step = static_cast<std::ptrdiff_t>(element);
  const std::ptrdiff_t first = offset >= 0 ? offset / step : (offset - step + 1) / step;
  const auto more = static_cast<std::ptrdiff_t>((access_bytes - 1) / element);
  const std::string index = more == 0 ? fmt::format("index {}", first)
                                      : fmt::format("indices {} to {}", first, first + more);
  return fmt::format("{} of {}", index, counted(buffer.bytes / element, "element"));
}

}  // namespace cudasim
