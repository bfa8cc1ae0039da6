// One piece of memory that kernels can reach, with all that the checks remember of it.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <string>

#include "memory/history.hpp"
#include "memory/pending_copies.hpp"
#include "memory/region.hpp"
#include "memory/written_bytes.hpp"
#include "observer.hpp"
#include "streams/frontier.hpp"
#include "streams/timeline.hpp"

namespace cudasim {

enum class BufferKind : std::uint8_t { device, pinned, managed, registered, symbol, shared };

struct Buffer {
  std::uintptr_t begin = 0;
  std::size_t bytes = 0;
  std::uint32_t id = 0;
  BufferKind kind = BufferKind::device;
  Space space = Space::global;
  bool is_freed = false;
  bool is_on_host = false;         // host code may touch it
  bool has_device_address = true;  // a symbol has none until cudaGetSymbolAddress gives it one
  bool is_from_kernel = false;     // by malloc or new in device code
  bool is_from_driver = false;     // by a call of the driver API
  bool is_array = false;           // for textures
  bool kernel_has_written = false;
  unsigned host_flags = 0;        // only to be read back
  unsigned shared_number = 0;     // from 1, for shared memory
  std::size_t element_bytes = 0;  // 0 where it is not known
  std::size_t pitch = 0;          // 0 unless its rows are padded
  std::size_t row_bytes = 0;

  WrittenBytes written;
  History reads;
  History writes;
  Stamp latest_write = 0;  // no visit after this stamp's has written it
  bool may_have_settled_windows = false;
  std::uint64_t last_block = 0;  // shared memory starts afresh in each

  PendingCopies pending_copies;
  Frontier pending_kernels;
  OperationId last_kernel = 0;
  OperationId only_reader = 0;          // a kernel that does not write it, while nothing else can
  OperationId shared_with_host_by = 0;  // the last kernel to use system-wide atomics on it
  bool has_rival_copies = false;        // there may be some that `last_kernel` does not wait for
  bool has_rival_kernels = false;
  Stamp pending_from = 0;  // the stamps before it are of kernels that have ended

  std::string name;  // of a variable
  SiteId allocated_at = 0;
  SiteId freed_at = 0;
  std::function<void()> on_release;  // for its pool's accounts

  bool holds(std::uintptr_t address, std::size_t count) const {
    return address - begin < bytes && count <= bytes - (address - begin);
  }
};

const char* name_of(BufferKind kind);
const char* releasing_call(const Buffer& buffer);

// "the buffer is 4000 bytes of device memory, allocated at add.cu:14"
std::string describe(const Buffer& buffer);

// "index 1000 of 1000 elements". The index may be negative, or past the end.
std::string describe_index(const Buffer& buffer, std::uintptr_t address, std::size_t access_bytes);

}  // namespace cudasim
