#include "api/variables.hpp"

#include "base/device_limits.hpp"
#include "base/runtime_lock.hpp"
#include "base/settings.hpp"
#include "checks/stray_access.hpp"
#include "memory/address_space.hpp"

namespace cudasim {
namespace {

// Blocks run one after another, so a variable needs one buffer for all of them.
Buffer& new_shared_buffer(std::size_t bytes) {
  Buffer* buffer = allocate_buffer(BufferKind::shared, bytes);
  if (buffer == nullptr) give_up("this machine is out of memory");
  buffer->space = Space::shared;
  return *buffer;
}

}  // namespace

Buffer& dynamic_shared_buffer() {
  static Buffer& buffer = new_shared_buffer(limits::shared_bytes_opt_in);
  return buffer;
}

void* allocate_shared(const Variable& variable) {
  Buffer& buffer = new_shared_buffer(variable.bytes);
  buffer.name = variable.name;
  buffer.element = variable.element;
  expect_shared_reference();
  return pointer_at(buffer.begin);
}

void* dynamic_shared(const Variable& /*variable*/) {
  expect_shared_reference();
  return pointer_at(dynamic_shared_buffer().begin);
}

bool register_symbol(const volatile void* address, const Variable& variable, SymbolSpace space) {
  const RuntimeLock lock;
  if (find_buffer(address_of(address)) != nullptr) return true;  // inline, and met in another file
  Buffer& buffer = adopt_buffer(BufferKind::symbol, address_of(address), variable.bytes);
  buffer.name = variable.name;
  buffer.element = variable.element;
  buffer.space = space == SymbolSpace::constant ? Space::constant : Space::global;
  buffer.is_on_host = buffer.has_device_address = space == SymbolSpace::managed;
  return true;
}

}  // namespace cudasim
