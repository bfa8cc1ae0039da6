// Memory straight from the kernel: zeroed, and costing nothing until it is touched.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <string>

namespace cudasim {

// 4 KiB on x86-64, and 4, 16 or 64 KiB on Arm. Pages are opened and closed only at its multiples.
std::size_t page_size();

// Address space that may not be touched until it is opened. Where there is none, the first gives 0
// and the second ends the program.
std::uintptr_t try_to_reserve_pages(std::size_t bytes);
std::uintptr_t reserve_pages(std::size_t bytes);
bool open_pages(std::uintptr_t begin, std::size_t bytes);
void close_pages(std::uintptr_t begin, std::size_t bytes);

// For pages of which few will be touched.
bool open_sparse_pages(std::uintptr_t begin, std::size_t bytes);

// Gives the memory of open pages back, and leaves them open. Less than a page is left as it is.
void discard_pages(std::uintptr_t begin, std::size_t bytes);

// Names the limit of this machine that has just kept pages from being opened.
std::string why_pages_are_refused();

// A smaller array would waste most of its pages, and use up one of the process's mappings.
constexpr std::size_t fewest_mapped_bytes = std::size_t{64} << 10;

// Ends the program if there is no memory.
void* allocate_zeroed(std::size_t bytes);

struct ReleaseZeroed {
  std::size_t bytes;
  void operator()(void* memory) const;
};

template <typename T>
using ZeroedArray = std::unique_ptr<T[], ReleaseZeroed>;

template <typename T>
ZeroedArray<T> zeroed_array(std::size_t count) {
  const std::size_t bytes = sizeof(T[1]) * count;
  return ZeroedArray<T>(static_cast<T*>(allocate_zeroed(bytes)), ReleaseZeroed{bytes});
}

// The simulator does its arithmetic on addresses; this is the one way back.
template <typename T = void>
T* pointer_at(std::uintptr_t address) {
  return reinterpret_cast<T*>(address);  // NOLINT(performance-no-int-to-ptr)
}

inline std::uintptr_t address_of(const volatile void* pointer) {
  return reinterpret_cast<std::uintptr_t>(pointer);
}

}  // namespace cudasim
