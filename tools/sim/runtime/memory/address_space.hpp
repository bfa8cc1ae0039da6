// Where buffers are, and which buffer an address belongs to.
//
// Allocations lie far apart in one reserved arena, and addresses are not reused for a long time. So
// a stray index or a stale pointer still names its own buffer.
#pragma once

#include <cstddef>
#include <cstdint>
#include <deque>
#include <string>
#include <vector>

#include "memory/buffer.hpp"
#include "memory/small_blocks.hpp"

namespace cudasim {

// A span that only grows, to rule out most addresses with one comparison.
struct AddressRange {
  std::uintptr_t begin = 0;
  std::size_t bytes = 0;

  std::uintptr_t end() const { return begin + bytes; }
  bool holds(std::uintptr_t address) const { return address - begin < bytes; }
  void extend(std::uintptr_t first, std::size_t count);
};

namespace arena {

constexpr unsigned slot_shift = 28;
constexpr std::size_t most_buffer_slots = std::size_t{1} << 16;
constexpr std::size_t most_slots =
    most_buffer_slots + (small_blocks::most_area_bytes >> slot_shift);

// Some Arm kernels give a process only 39 or 42 bits of address. There the arena is halved until it
// fits, and so is each of its parts but a slot.
inline unsigned halvings = 0;
inline std::size_t scaled(std::size_t full_size) { return full_size >> halvings; }

// An access this close to a live buffer lands in spare pages, so the program can go on after it.
constexpr std::size_t slack = std::size_t{64} << 10;

inline AddressRange range;
inline Buffer* slots[most_slots];  // null where the small blocks are

// The buffer whose neighbourhood holds an address of the arena, even a freed one; or null.
inline Buffer* owner(std::uintptr_t address) {
  Buffer* buffer = slots[(address - range.begin) >> slot_shift];
  return buffer != nullptr ? buffer : small_blocks::owner(address);
}

}  // namespace arena

// Covers the buffers outside the arena: symbols and registered host memory.
inline AddressRange adopted_range;

// Both return null if the device is full, and end the program at a limit that a GPU would not have.
Buffer* allocate_buffer(BufferKind kind, std::size_t bytes);
Buffer* allocate_small_block(std::size_t bytes);

Buffer& adopt_buffer(BufferKind kind, std::uintptr_t begin, std::size_t bytes);
void release_buffer(Buffer& buffer);

// Adds one to `all_buffers`, with no more than its id and its address.
Buffer& new_buffer_record(std::uintptr_t begin);

// Names a limit of the simulator or of this machine, and ends the program with status 2.
[[noreturn]] void stop_at_our_limit(const std::string& reason);

// The buffer that holds an address or, in the arena, is near it; or null.
Buffer* find_buffer(std::uintptr_t address);

// The adopted buffer that starts last at or before an address; or null.
Buffer* adopted_buffer_before(std::uintptr_t address);

bool is_within_slack(const Buffer& buffer, std::uintptr_t address, std::size_t bytes);

// Whether the program has to release it.
bool is_outstanding(const Buffer& buffer);

// Freed ones too, but for small blocks whose cell has been taken again.
std::deque<Buffer>& all_buffers();

// By their numbers, less one.
std::vector<Buffer*>& shared_buffers();

// What is left of the device, or for pinned memory, of as much again on the host.
std::size_t bytes_available(BufferKind kind);

}  // namespace cudasim
