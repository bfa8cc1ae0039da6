// Preloaded, this makes Linux seem to have PAGE_KIB in a page and ADDRESS_BITS in an address.
// A call that such a kernel would refuse for its alignment aborts, as some callers would not
// notice.
#include <dlfcn.h>
#include <sys/mman.h>
#include <unistd.h>

#include <cerrno>
#include <cstdint>
#include <cstdlib>

namespace {

std::size_t page() { return std::strtoul(std::getenv("PAGE_KIB"), nullptr, 10) << 10; }

// The program itself lies two thirds of the way up.
std::size_t widest_gap() {
  return (std::size_t{2} << std::strtoul(std::getenv("ADDRESS_BITS"), nullptr, 10)) / 3;
}

template <typename Function>
Function* real(const char* name) {
  return reinterpret_cast<Function*>(dlsym(RTLD_NEXT, name));
}

std::size_t whole_pages(const void* begin, std::size_t bytes) {
  if (reinterpret_cast<std::uintptr_t>(begin) % page() != 0) std::abort();
  return (bytes + page() - 1) / page() * page();
}

}  // namespace

// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name): glibc's names are reserved
extern "C" {

long sysconf(int name) noexcept {
  const auto ask = real<long(int)>("sysconf");
  const auto page_bytes = static_cast<long>(page());
  if (name == _SC_PHYS_PAGES) return ask(name) * ask(_SC_PAGESIZE) / page_bytes;
  return name == _SC_PAGESIZE ? page_bytes : ask(name);
}

void* mmap(void* begin, std::size_t bytes, int access, int flags, int file, off_t offset) noexcept {
  const auto map = real<void*(void*, std::size_t, int, int, int, off_t)>("mmap");
  bytes = whole_pages(begin, bytes);
  if (bytes > widest_gap()) {
    errno = ENOMEM;
    return MAP_FAILED;
  }
  if (begin == nullptr) {
    void* room = map(nullptr, bytes + page(), PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (room == MAP_FAILED) return room;
    begin = static_cast<char*>(room) + page() - reinterpret_cast<std::uintptr_t>(room) % page();
  }
  return map(begin, bytes, access, flags | MAP_FIXED, file, offset);
}

int munmap(void* begin, std::size_t bytes) noexcept {
  return real<int(void*, std::size_t)>("munmap")(begin, whole_pages(begin, bytes));
}

int mprotect(void* begin, std::size_t bytes, int access) noexcept {
  return real<int(void*, std::size_t, int)>("mprotect")(begin, whole_pages(begin, bytes), access);
}

int madvise(void* begin, std::size_t bytes, int advice) noexcept {
  return real<int(void*, std::size_t, int)>("madvise")(begin, whole_pages(begin, bytes), advice);
}

// The real kernel has mapped the stack in smaller pages, any one of which stands for the whole.
int msync(void* begin, std::size_t bytes, int flags) {
  constexpr std::size_t smallest_page = 4096;
  const auto sync = real<int(void*, std::size_t, int)>("msync");
  for (std::size_t at = 0; at < whole_pages(begin, bytes); at += smallest_page) {
    if (sync(static_cast<char*>(begin) + at, 1, flags) == 0) return 0;
  }
  return -1;
}

}  // extern "C"
// NOLINTEND(readability-inconsistent-declaration-parameter-name)
