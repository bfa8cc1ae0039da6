#include "memory/address_space.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <utility>

#include "base/immortal.hpp"
#include "base/settings.hpp"
#include "memory/host_watch.hpp"
#include "memory/kernel_heap.hpp"
#include "memory/poison.hpp"
#include "rehearsal/rehearsal.hpp"
#include "site_memo.hpp"

namespace cudasim {
namespace {

constexpr std::size_t slot_bytes = std::size_t{1} << arena::slot_shift;

constexpr std::size_t large_buffer_bytes = std::size_t{1} << 30;

// On either side of a buffer. A large one gets room for an index that has overflowed to -2^31.
std::size_t margin_for(std::size_t bytes) {
  return bytes < large_buffer_bytes ? slot_bytes / 2 : arena::scaled(std::size_t{1} << 36);
}

struct AddressSpace {
  std::deque<Buffer> buffers;
  std::map<std::uintptr_t, Buffer*> adopted;
  std::size_t next_slot = 0;
  std::size_t device_bytes = 0;
  std::size_t pinned_bytes = 0;
};

std::size_t& bytes_in_use(BufferKind kind) {
  auto& space = immortal<AddressSpace>();
  return kind == BufferKind::pinned ? space.pinned_bytes : space.device_bytes;
}

std::size_t slots_for(std::size_t bytes) {
  return (bytes + 2 * margin_for(bytes) + slot_bytes - 1) / slot_bytes;
}

void reserve_arena() {
  if (arena::range.bytes != 0) return;
  constexpr unsigned most_halvings = 6;  // to 273 GiB, for which 39 bits have room
  for (; arena::halvings <= most_halvings; ++arena::halvings) {
    const std::size_t bytes = arena::scaled(arena::most_slots) * slot_bytes;
    if (const std::uintptr_t reserved = try_to_reserve_pages(bytes + slot_bytes)) {
      arena::range = {(reserved / slot_bytes + 1) * slot_bytes, bytes};
      return;
    }
  }
  give_up(why_pages_are_refused().c_str());
}

// The first of `count` unused slots in a row, going round the arena.
std::size_t find_slots(std::size_t count) {
  std::size_t& next = immortal<AddressSpace>().next_slot;
  const std::size_t buffer_slots = arena::scaled(arena::most_buffer_slots);
  std::size_t in_a_row = 0;
  for (std::size_t tried = 0; tried < 2 * buffer_slots; ++tried) {
    if (next == buffer_slots) next = in_a_row = 0;
    const Buffer* owner = arena::slots[next++];
    in_a_row = owner == nullptr || owner->is_freed ? in_a_row + 1 : 0;
    if (in_a_row == count) return next - count;
  }
  stop_at_our_limit(fmt::format(
      "too many buffers are live: the simulator's address space holds {} small ones, or about {} "
      "of 1 GiB or more; a GPU has no such limit",
      buffer_slots / slots_for(1), buffer_slots / slots_for(large_buffer_bytes)));
}

bool is_small_block(const Buffer& buffer) {
  return buffer.is_from_kernel && buffer.bytes <= small_blocks::largest;
}

// Of what the record held before, only its id and its address stay.
Buffer& begin_life(Buffer& buffer, BufferKind kind, std::size_t bytes) {
  Buffer fresh;
  fresh.id = buffer.id;
  fresh.begin = buffer.begin;
  buffer = std::move(fresh);
  buffer.kind = kind;
  buffer.bytes = bytes;
  buffer.is_on_host =
      kind == BufferKind::pinned || kind == BufferKind::managed || kind == BufferKind::registered;
  buffer.allocated_at = memoised_calling_site();
  return buffer;
}

void mark_unwritten(Buffer& buffer) {
  if (!settings.checks || rehearsal::is_on) return;
  if (!buffer.is_on_host) buffer.written = WrittenBytes(buffer.bytes);
  if (buffer.kind == BufferKind::managed) poison(buffer.begin, buffer.bytes);
}

}  // namespace

void AddressRange::extend(std::uintptr_t first, std::size_t count) {
  if (bytes == 0) begin = first;
  const std::uintptr_t end = std::max(begin + bytes, first + count);
  begin = std::min(begin, first);
  bytes = end - begin;
}

std::vector<Buffer*>& shared_buffers() { return immortal<std::vector<Buffer*>>(); }

std::deque<Buffer>& all_buffers() { return immortal<AddressSpace>().buffers; }
std::size_t bytes_available(BufferKind kind) { return settings.device_bytes - bytes_in_use(kind); }

Buffer* allocate_buffer(BufferKind kind, std::size_t bytes) {
  const bool takes_room = kind != BufferKind::shared;
  if (takes_room && bytes > bytes_available(kind)) return nullptr;
  reserve_arena();
  const std::size_t first_slot = find_slots(slots_for(bytes));
  const std::uintptr_t begin = arena::range.begin + first_slot * slot_bytes + margin_for(bytes);
  if (!open_pages(begin - arena::slack, bytes + 2 * arena::slack))
    stop_at_our_limit(why_pages_are_refused());
  Buffer& buffer = begin_life(new_buffer_record(begin), kind, bytes);
  std::fill_n(&arena::slots[first_slot], slots_for(bytes), &buffer);
  watch_host_code(begin - margin_for(bytes), slots_for(bytes) * slot_bytes);
  if (takes_room) bytes_in_use(kind) += bytes;
  mark_unwritten(buffer);
  return &buffer;
}

Buffer* allocate_small_block(std::size_t bytes) {
  if (bytes > bytes_available(BufferKind::device)) return nullptr;
  reserve_arena();
  Buffer& block = begin_life(small_blocks::take_cell(bytes), BufferKind::device, bytes);
  watch_host_code(block.begin, bytes);
  bytes_in_use(block.kind) += bytes;
  mark_unwritten(block);
  return &block;
}

Buffer& adopt_buffer(BufferKind kind, std::uintptr_t begin, std::size_t bytes) {
  Buffer& buffer = begin_life(new_buffer_record(begin), kind, bytes);
  immortal<AddressSpace>().adopted[begin] = &buffer;
  adopted_range.extend(begin, bytes);
  watch_host_code(begin, bytes);
  return buffer;
}

void release_buffer(Buffer& buffer) {
  if (is_small_block(buffer)) {
    small_blocks::give_back_cell(buffer);
  } else if (arena::range.holds(buffer.begin)) {
    close_pages(buffer.begin - margin_for(buffer.bytes), slots_for(buffer.bytes) * slot_bytes);
  } else {
    immortal<AddressSpace>().adopted.erase(buffer.begin);
  }
  if (arena::range.holds(buffer.begin)) bytes_in_use(buffer.kind) -= buffer.bytes;
  if (buffer.is_from_kernel) kernel_heap::note_release(buffer);
  if (buffer.on_release) buffer.on_release();
  buffer.is_freed = true;
  buffer.freed_at = memoised_calling_site();
  buffer.written = {};
  buffer.reads.forget();
  buffer.writes.forget();
  buffer.pending_copies = {};
  buffer.pending_kernels = {};
}

Buffer& new_buffer_record(std::uintptr_t begin) {
  Buffer& buffer = all_buffers().emplace_back();
  buffer.id = static_cast<std::uint32_t>(all_buffers().size());
  buffer.begin = begin;
  return buffer;
}

void stop_at_our_limit(const std::string& reason) {
  if (rehearsal::is_on) rehearsal::stop();  // what it has found so far still holds
  give_up(reason.c_str());
}

[[gnu::noinline]] Buffer* adopted_buffer_before(std::uintptr_t address) {
  const auto& adopted = immortal<AddressSpace>().adopted;
  const auto next = adopted.upper_bound(address);
  return next == adopted.begin() ? nullptr : std::prev(next)->second;
}

Buffer* find_buffer(std::uintptr_t address) {
  if (arena::range.holds(address)) return arena::owner(address);
  Buffer* buffer = adopted_range.holds(address) ? adopted_buffer_before(address) : nullptr;
  return buffer != nullptr && buffer->holds(address, 1) ? buffer : nullptr;
}

bool is_within_slack(const Buffer& buffer, std::uintptr_t address, std::size_t bytes) {
  const AddressRange open{buffer.begin - arena::slack, buffer.bytes + 2 * arena::slack};
  return arena::range.holds(address) && !buffer.is_freed && bytes < open.bytes &&
         open.holds(address) && open.holds(address + bytes - 1);
}

bool is_outstanding(const Buffer& buffer) {
  return !buffer.is_freed && buffer.kind != BufferKind::symbol && buffer.kind != BufferKind::shared;
}

}  // namespace cudasim
