#include "memory/host_heap.hpp"

#include <algorithm>
#include <cstring>
#include <iterator>
#include <map>
#include <mutex>

#include "base/immortal.hpp"

namespace cudasim::host_heap {
namespace {

constexpr std::size_t guard_bytes = 16;

struct Allocations {
  std::mutex mutex;  // its own, as host threads allocate while a kernel runs
  std::map<std::uintptr_t, std::size_t> sizes;
};

bool has_guard(AddressRange allocation) {
  const auto* guard = pointer_at<unsigned char>(allocation.begin + allocation.bytes);
  return std::all_of(guard, guard + guard_bytes, [](auto byte) { return byte == guard_byte; });
}

}  // namespace

std::size_t with_guard(std::size_t bytes) { return std::max(bytes, bytes + guard_bytes); }

void* remember(void* allocation, std::size_t bytes) {
  if (allocation == nullptr) return nullptr;
  const std::uintptr_t begin = address_of(allocation);
  std::memset(pointer_at(begin + bytes), guard_byte, guard_bytes);
  auto& [mutex, sizes] = immortal<Allocations>();
  const std::lock_guard lock(mutex);
  sizes.erase(sizes.lower_bound(begin), sizes.lower_bound(begin + with_guard(bytes)));
  sizes.emplace(begin, bytes);
  return allocation;
}

void forget(const void* allocation) {
  auto& [mutex, sizes] = immortal<Allocations>();
  const std::lock_guard lock(mutex);
  sizes.erase(address_of(allocation));
}

std::optional<AddressRange> find(std::uintptr_t address) {
  auto& [mutex, sizes] = immortal<Allocations>();
  const std::lock_guard lock(mutex);
  const auto next = sizes.upper_bound(address);
  if (next == sizes.begin()) return std::nullopt;
  const AddressRange allocation{std::prev(next)->first, std::prev(next)->second};
  // A precompiled library can free or grow an allocation unseen. Using its memory ends the guard.
  if (address - allocation.begin >= with_guard(allocation.bytes) || !has_guard(allocation))
    return std::nullopt;
  return allocation;
}

}  // namespace cudasim::host_heap
