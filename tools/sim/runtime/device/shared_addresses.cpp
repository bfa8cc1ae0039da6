// PTX gives shared memory addresses of 32 bits. Here the upper ones number a buffer, and the lower
// ones give a place in it or near it.
#include "cudasim/device_calls.h"
#include "execution/running.hpp"
#include "memory/address_space.hpp"

using namespace cudasim;

namespace {

constexpr unsigned place_bits = 20;

std::uintptr_t before_own_copy(const Buffer& buffer) {
  return buffer.begin + this_block().shared_offset - arena::slack;
}

}  // namespace

// Any other pointer gives an address that leads nowhere.
unsigned cudasim_shared_address(const volatile void* pointer) {
  const auto address = reinterpret_cast<std::uintptr_t>(pointer);
  const Buffer* buffer = find_buffer(address);
  if (buffer == nullptr || buffer->shared_number == 0) return 0;
  return buffer->shared_number << place_bits |
         (address - before_own_copy(*buffer)) % (1 << place_bits);
}

// A GPU takes an ordinary pointer too, as it looks only at the lower half.
void* cudasim_shared_pointer(unsigned long long address) {
  const std::size_t number = address >> place_bits;
  if (number == 0 || number > shared_buffers().size()) return pointer_at(address);
  return pointer_at(before_own_copy(*shared_buffers()[number - 1]) + address % (1 << place_bits));
}
