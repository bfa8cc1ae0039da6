// What compiled kernels and the runtime share. The compiler writes these records field by field,
// in the order in which they are declared, so each field that it fills is one word wide.
#pragma once

#include <stddef.h>
#include <stdint.h>

#include "../vector_types.h"
#include "device_calls.h"

namespace cudasim {

constexpr unsigned lanes_in_a_warp = 32;
constexpr unsigned most_threads_in_a_block = 1024;
constexpr size_t most_local_bytes = size_t{512} << 10;

// An overrun of a `__device__` or `__constant__` variable lands in this much empty space behind it.
constexpr size_t variable_padding = 256;

// It stands just before each device function that can be called through a pointer.
constexpr uint64_t device_code_mark = 0x6d69736164756301;

struct CodeLine {
  const char* file;
  size_t line;
  const CodeLine* caller;  // where this line's function was inlined, or null
};

// What an access of host code moves: one number or pointer, a struct, or whatever memcpy is given.
enum class Content : size_t { number, object, bytes };

// Which of the tensor cores' loads and stores an access belongs to.
enum class MatrixAccess : size_t { none, ldmatrix, wmma };

struct CodeSite;
struct CodeRegion;  // see effort.h

// The part of a buffer in which one site's accesses can be checked quickly, and what that takes.
// It starts closed. See runtime/checks/windows.hpp.
struct Window {
  uintptr_t first;
  size_t span;  // 0 while it is closed
  CodeSite** last_writes;
  uintptr_t buffer_begin;
  uint32_t* writers;
  uint32_t* readers;  // null if the reads need no record
  uint8_t* written;
  uint32_t visit;
  uint32_t phase_begin;
  uint32_t others_begin;
  uint32_t others_count;
  uint32_t surely_written;
  uint8_t misalignment;
  bool is_settled;  // all of it has values, and no thread that may overlap this one writes it
  bool is_counted;  // its accesses cost steps, or are traced
  bool may_hold_poison;
  bool has_rival_kernels;
};

// What the counters write down when a thread passes one site. It starts closed. See
// runtime/counters/block_trace.hpp.
struct Tap {
  uintptr_t first;
  size_t span;  // 0 while it is closed
  uint64_t buffer_address;
  uint64_t offset_mask;
  uint32_t instruction;
  uint32_t caller;
};

// An access, a wait, a call or the end of a loop. A function's sites are an array, in the order of
// its source with every call inlined, so comparing their addresses compares places in the program.
struct CodeSite {
  const CodeLine* line;
  size_t is_in_kernel;  // and not in a function that could not be inlined
  size_t alignment;     // of an access
  size_t is_volatile;
  size_t wait;  // a Wait
  MatrixAccess matrix;

  // For the profiler.
  size_t row_bytes;       // of the array of arrays that an access indexes, or 0
  size_t joined_bytes;    // of the one access that nvcc makes of this and its neighbours, or 0
  size_t combines_lanes;  // an atomic that a warp makes once for all its lanes on one address
  CodeRegion* region;     // that begins here, or null

  // The runtime's own, and zero at the start.
  Window window;
  Tap tap;
  uint64_t visited_in;
  uint32_t id;
};

enum class VariableSpace : size_t { device, constant, managed, shared, dynamic_shared };

struct Variable {
  void* address;  // the runtime fills it in for shared memory
  const char* name;
  const CodeLine* line;
  size_t bytes;
  size_t element_bytes;
  VariableSpace space;
};

// An entry for each thread. A few spare ones keep the same thread's entries of several such arrays
// from competing for one set of the cache.
template <typename T>
using ThreadArray = T[most_threads_in_a_block + 32];

// One running block.
struct Block {
  uint3 index, size, grid;
  unsigned thread;  // linear
  unsigned end;     // of the threads that are being run; a thread that parks brings it forward
  const char* arguments;
  size_t shared_offset;  // from a shared variable's address to this block's copy
  char* saved;           // the values that threads keep across a wait
  char* locals;          // the arrays that they keep

  uint3 thread_index[most_threads_in_a_block];
  alignas(64) ThreadArray<uint16_t> next_point;  // 0 for a thread that has ended
  // The arguments and the result of cudasim_wait.
  ThreadArray<uint32_t> mask, source, value, result;
  alignas(64) uint64_t lane_results[lanes_in_a_warp];  // where warp code puts a vector together
};

// A saved value, such as the counter of a loop with a barrier, that mostly is the same for all
// threads. Code that takes it to be so must be given only threads for which it is.
struct CommonValue {
  size_t offset;  // of its array in Block::saved
  size_t bytes;
};

template <typename T>
struct Table {
  T* first;
  size_t count;

  T* begin() const { return first; }
  T* end() const { return first + count; }
};

// Where threads go on from: the start of the kernel, or just behind a wait.
struct Point {
  CodeSite* wait;
  Table<const CommonValue> common_values;
};

// A kernel, cut at its waits. Point 0 is its start.
struct KernelCode {
  // Takes each of the threads from `point` to its next wait or its end. Null if not compiled.
  void (*run)(Block* block, unsigned point, unsigned first_thread, unsigned end_thread);
  const Point* points;
  size_t saved_bytes;  // for a block
  size_t local_bytes;  // for a thread
};

struct Parameter {
  size_t offset;  // in the block's arguments
  size_t bytes;
  size_t packed_offset;  // in a GPU's, which a program may lay out itself
};

// A parameter that is a pointer, or a pointer inside one.
struct PointerParameter {
  size_t offset;
  size_t element_bytes;  // 0 where it is not known
  size_t alignment;      // on which the unchecked code relies; 0 if that never follows it
  size_t is_member;
  size_t may_be_written;  // by the kernel, through this pointer
  size_t is_to_integers;
};

struct Kernel {
  const char* name;
  const char* symbol;
  KernelCode checked;
  KernelCode unchecked;
  Table<const Parameter> parameters;
  Table<const PointerParameter> pointers;
  size_t argument_bytes;
  Table<Variable* const> shared_variables;
  size_t shared_bytes;        // of those that are not dynamic
  size_t thread_limit;        // from __launch_bounds__; 0 if there is none
  size_t least_blocks;        // likewise
  size_t registers;           // an estimate, if it was compiled with --count-work; or 0
  size_t is_serial;           // it prints or allocates, so its blocks must run in order
  size_t is_order_dependent;  // it has volatile accesses, or atomics that show who came first
  uint3* debugger_view;  // threadIdx, blockIdx, blockDim and gridDim; null unless built for gdb

  bool counts_work() const { return registers != 0; }
};

// Which megabytes of the address space host code may not touch without telling the runtime.
struct HostWatch {
  static constexpr unsigned shift = 20;
  const uint8_t* flags;  // 0, or heap_guard_byte for one that is watched
  size_t mask;           // for the index into them
};

// Each allocation of the host's ends in bytes of this value.
constexpr unsigned char heap_guard_byte = 0xfb;

}  // namespace cudasim
