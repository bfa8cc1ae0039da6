#include "api/variables.hpp"

#include <utility>

#include "base/device_limits.hpp"
#include "base/runtime_lock.hpp"
#include "base/settings.hpp"
#include "execution/workers.hpp"
#include "memory/address_space.hpp"

namespace cudasim {
namespace {

// Watched blocks run one after another, so a variable needs one buffer for all of them. The other
// workers' copies lie behind it.
Buffer& new_shared_buffer(std::size_t bytes) {
  Buffer* buffer = allocate_buffer(BufferKind::shared, bytes);
  const bool has_copies = !settings.checks || settings.fast;
  bool has_room = buffer != nullptr;
  for (unsigned worker = 1; has_room && has_copies && worker < workers::count(); ++worker) {
    const std::uintptr_t copy = buffer->begin + worker * Scheduler::shared_pitch;
    has_room = open_pages(copy - arena::slack, bytes + 2 * arena::slack);
  }
  if (!has_room) give_up(why_pages_are_refused().c_str());
  buffer->space = Space::shared;
  shared_buffers().push_back(buffer);
  buffer->shared_number = shared_buffers().size();
  return *buffer;
}

// Behind every `extern __shared__` array.
Buffer& dynamic_shared_buffer() {
  static Buffer& buffer = new_shared_buffer(settings.card->shared_bytes_opt_in());
  return buffer;
}

void describe_as(Buffer& buffer, const Variable& variable) {
  buffer.name = variable.name;
  buffer.element_bytes = variable.element_bytes;
  buffer.allocated_at = add_site(variable.line);
}

void place_shared(Variable& variable) {
  if (variable.address != nullptr) return;
  const bool is_dynamic = variable.space == VariableSpace::dynamic_shared;
  Buffer& buffer = is_dynamic ? dynamic_shared_buffer() : new_shared_buffer(variable.bytes);
  if (!is_dynamic) describe_as(buffer, variable);
  variable.address = pointer_at(buffer.begin);
}

}  // namespace

extern "C" void cudasim_add_variable(Variable& variable) {
  const RuntimeLock lock;
  if (variable.space >= VariableSpace::shared) return place_shared(variable);
  if (find_buffer(address_of(variable.address)) != nullptr)
    return;  // inline, and met in another file
  Buffer& buffer = adopt_buffer(BufferKind::symbol, address_of(variable.address), variable.bytes);
  describe_as(buffer, variable);
  buffer.space = variable.space == VariableSpace::constant ? Space::constant : Space::global;
  buffer.is_on_host = buffer.has_device_address = variable.space == VariableSpace::managed;
}

void prepare_shared_memory(const Kernel& kernel, std::size_t dynamic_bytes, SiteId launch) {
  Buffer& dynamic = dynamic_shared_buffer();
  if (std::exchange(dynamic.bytes, dynamic_bytes) < dynamic_bytes) {
    dynamic.reads.forget();
    dynamic.writes.forget();
  }
  dynamic.allocated_at = launch;
  for (Variable* variable : kernel.shared_variables) place_shared(*variable);
}

}  // namespace cudasim
