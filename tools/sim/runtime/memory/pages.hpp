// Memory straight from the kernel: zeroed, and costing nothing until it is touched.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>

namespace cudasim {

// Address space that may not be touched until it is opened. Ends the program if there is none.
std::uintptr_t reserve_pages(std::size_t bytes);
bool open_pages(std::uintptr_t begin, std::size_t bytes);
void close_pages(std::uintptr_t begin, std::size_t bytes);

struct Unmap {
  std::size_t bytes;
  void operator()(void* pages) const;
};

template <typename T>
using ZeroedArray = std::unique_ptr<T[], Unmap>;

void* zeroed_pages(std::size_t bytes);

template <typename T>
ZeroedArray<T> zeroed_array(std::size_t count) {
  return ZeroedArray<T>(static_cast<T*>(zeroed_pages(count * sizeof(T))), Unmap{count * sizeof(T)});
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
