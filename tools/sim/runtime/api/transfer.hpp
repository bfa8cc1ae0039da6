// The one copy and the one memset, of which all the runtime's are special cases.
#pragma once

#include <cstddef>
#include <optional>

#include "api/call.hpp"
#include "memory/buffer.hpp"

namespace cudasim {

struct Operand {
  std::uintptr_t address;
  std::size_t pitch;
  Buffer* buffer;  // null for pageable memory
};

Operand operand(const void* pointer, std::size_t pitch);

struct Extent {
  std::size_t width;  // in bytes
  std::size_t rows;
};

// None for the calls without "Async" in their names.
using AsyncIn = std::optional<cudaStream_t>;

void copy(const char* call, const Operand& to, const Operand& from, Extent extent,
          cudaMemcpyKind kind, AsyncIn stream);
void fill(const char* call, const Operand& to, int value, Extent extent, AsyncIn stream);

}  // namespace cudasim
