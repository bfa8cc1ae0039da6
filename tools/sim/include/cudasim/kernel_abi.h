// What rewritten code calls in the runtime: launches, and news of variables.
#pragma once

#include <stddef.h>

#include "../vector_types.h"

struct CUstream_st;

namespace cudasim {

struct LaunchShape {
  dim3 grid;
  dim3 block;
  size_t shared_bytes = 0;
  CUstream_st* stream = nullptr;
};

// What a pointer points to, or an array holds. Zero where that is void or incomplete.
struct ElementType {
  size_t bytes;
  size_t alignment;
};

// Lets findings speak of indices, and counters split a struct as a GPU does.
struct PointerArgument {
  const void* address;
  ElementType element;
};

struct KernelCall {
  const char* name;      // as written at the launch
  const void* function;  // null where the name is overloaded or its template arguments are deduced
  void (*run_thread)(const void* arguments);
  const void* arguments;  // the only host memory that threads may read
  size_t argument_bytes;
  const PointerArgument* pointers;
  size_t pointer_count;
  unsigned thread_limit;  // from __launch_bounds__; 0 if there is none
};

void launch_grid(const KernelCall& call, const LaunchShape& shape);

struct Variable {
  const char* name;
  size_t bytes;
  ElementType element;
};

// Storage for one `__shared__` variable. Call it once, to initialise a static reference.
void* allocate_shared(const Variable& variable);

// The storage behind every `extern __shared__` array.
void* dynamic_shared(const Variable& variable);

enum class SymbolSpace { device, constant, managed };

// Makes a `__device__`, `__constant__` or `__managed__` variable reachable from kernels.
bool register_symbol(const volatile void* address, const Variable& variable, SymbolSpace space);

// A number that was declared with no value is about to be updated.
void report_unset_local(const char* name);

}  // namespace cudasim
