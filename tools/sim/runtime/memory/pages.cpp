#include "memory/pages.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cstdlib>
#include <fstream>

#include "base/settings.hpp"

namespace cudasim {
namespace {

void* map_closed(void* where, std::size_t bytes, int flags) {
  void* pages =
      mmap(where, bytes, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE | flags, -1, 0);
  return pages != MAP_FAILED ? pages : nullptr;
}

bool allow_access(std::uintptr_t begin, std::size_t bytes) {
  return mprotect(pointer_at(begin), bytes, PROT_READ | PROT_WRITE) == 0;
}

std::size_t mappings_in_use() {
  const int maps = open("/proc/self/maps", O_RDONLY | O_CLOEXEC);
  std::array<char, 4096> text{};
  std::size_t lines = 0;
  for (ssize_t length = 0; (length = read(maps, text.data(), text.size())) > 0;) {
    lines += std::count(text.begin(), text.begin() + length, '\n');
  }
  close(maps);
  return lines;
}

bool is_limited(int resource) {
  rlimit limit{};
  return getrlimit(resource, &limit) == 0 && limit.rlim_cur != RLIM_INFINITY;
}

}  // namespace

std::size_t page_size() {
  static const auto bytes = static_cast<std::size_t>(sysconf(_SC_PAGESIZE));
  return bytes;
}

std::uintptr_t try_to_reserve_pages(std::size_t bytes) {
  return address_of(map_closed(nullptr, bytes, 0));
}

std::uintptr_t reserve_pages(std::size_t bytes) {
  const std::uintptr_t begin = try_to_reserve_pages(bytes);
  if (begin == 0) give_up(why_pages_are_refused().c_str());
  return begin;
}

bool open_pages(std::uintptr_t begin, std::size_t bytes) {
  constexpr std::size_t huge_page = std::size_t{2} << 20;
  if (bytes >= huge_page) madvise(pointer_at(begin), bytes, MADV_HUGEPAGE);  // fewer page faults
  return allow_access(begin, bytes);
}

bool open_sparse_pages(std::uintptr_t begin, std::size_t bytes) {
  madvise(pointer_at(begin), bytes, MADV_NOHUGEPAGE);
  return allow_access(begin, bytes);
}

void close_pages(std::uintptr_t begin, std::size_t bytes) {
  if (map_closed(pointer_at(begin), bytes, MAP_FIXED) == nullptr)
    give_up(why_pages_are_refused().c_str());
}

void discard_pages(std::uintptr_t begin, std::size_t bytes) {
  if (bytes >= page_size()) madvise(pointer_at(begin), bytes, MADV_DONTNEED);
}

std::string why_pages_are_refused() {
  // Opening pages in the middle of a mapping makes three of it.
  constexpr std::size_t mappings_wanted = 2;
  std::size_t most_mappings = 0;
  if (std::ifstream("/proc/sys/vm/max_map_count") >> most_mappings &&
      mappings_in_use() + mappings_wanted >= most_mappings) {
    return fmt::format(
        "too many buffers are live: each takes at least two of the {} memory mappings that this "
        "machine allows a process (vm.max_map_count); a GPU has no such limit",
        most_mappings);
  }
  if (is_limited(RLIMIT_AS)) return "cannot reserve address space, as `ulimit -v` is set";
  if (is_limited(RLIMIT_DATA)) return "this machine refuses more memory, as `ulimit -d` is set";
  return "this machine is out of memory or address space";
}

void* allocate_zeroed(std::size_t bytes) {
  if (bytes < fewest_mapped_bytes) {
    if (void* memory = std::calloc(std::max<std::size_t>(bytes, 1), 1)) return memory;
  } else if (const std::uintptr_t begin = reserve_pages(bytes); open_pages(begin, bytes)) {
    return pointer_at(begin);
  }
  give_up(why_pages_are_refused().c_str());
}

void ReleaseZeroed::operator()(void* memory) const {
  if (bytes < fewest_mapped_bytes) {
    std::free(memory);
  } else {
    munmap(memory, bytes);
  }
}

}  // namespace cudasim
