// The one copy and the one memset, of which all the runtime's are special cases.
#pragma once

#include <cstddef>
#include <optional>

#include "api/call.hpp"
#include "graphs/graph.hpp"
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

// Refuses unless the bytes lie in one live buffer that kernels can reach.
void require_device_range(const Operand& side, std::size_t bytes, const char* role);

// None for the calls without "Async" in their names.
using AsyncIn = std::optional<cudaStream_t>;

void copy(const char* call, const Operand& to, const Operand& from, Extent extent,
          cudaMemcpyKind kind, AsyncIn stream);
void fill(const char* call, const Operand& to, int value, Extent extent, AsyncIn stream);

// A graph or the driver API can set elements of more than a byte.
struct Pattern {
  unsigned value;
  unsigned bytes;
};

void fill(const char* call, const Operand& to, Pattern pattern, Extent extent, AsyncIn stream);

// These refuse bad arguments at once, and again when they run.
Task copy_task(const char* call, const Operand& to, const Operand& from, Extent extent,
               cudaMemcpyKind kind);
Task fill_task(const char* call, const Operand& to, Pattern pattern, Extent extent);

}  // namespace cudasim
