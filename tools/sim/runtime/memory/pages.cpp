#include "memory/pages.hpp"

#include <sys/mman.h>

#include "base/settings.hpp"

namespace cudasim {
namespace {

void* map_closed(void* where, std::size_t bytes, int flags) {
  void* pages =
      mmap(where, bytes, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE | flags, -1, 0);
  if (pages == MAP_FAILED) give_up("cannot reserve address space; is `ulimit -v` set?");
  return pages;
}

}  // namespace

std::uintptr_t reserve_pages(std::size_t bytes) {
  return address_of(map_closed(nullptr, bytes, 0));
}

bool open_pages(std::uintptr_t begin, std::size_t bytes) {
  constexpr std::size_t huge_page = std::size_t{2} << 20;
  if (bytes >= huge_page) madvise(pointer_at(begin), bytes, MADV_HUGEPAGE);  // fewer page faults
  return mprotect(pointer_at(begin), bytes, PROT_READ | PROT_WRITE) == 0;
}

void close_pages(std::uintptr_t begin, std::size_t bytes) {
  map_closed(pointer_at(begin), bytes, MAP_FIXED);
}

void Unmap::operator()(void* pages) const { munmap(pages, bytes); }

void* zeroed_pages(std::size_t bytes) {
  const std::uintptr_t begin = reserve_pages(bytes);
  if (!open_pages(begin, bytes)) give_up("this machine is out of memory");
  return pointer_at(begin);
}

}  // namespace cudasim
