// The few functions of the runtime on which CUDA's device functions are built.
#pragma once

#include "qualifiers.h"

namespace cudasim {

enum class Wait : unsigned {
  barrier,
  counting_barrier,  // gives the number of threads whose value is not 0
  shuffle,           // gives the value of the lane `source`
  ballot,            // gives the lanes whose value is not 0
  match,             // gives the lanes that have this lane's value
  // These give the reduction of the lanes' values, as unsigned numbers.
  add,
  min,
  max,
  bit_and,
  bit_or,
  bit_xor,
  // These are parts of the tensor cores' instructions, and no shuffles. See matrix_product.h.
  in_step,  // only meets
  matrix_rows,
  matrix_product,
};

enum class MemorySpace : unsigned { global, shared, constant, local };

// The last three count the coordinates that are filtered. Short of a volume, z is a layer.
enum class Lookup : unsigned { index, line, plane, volume };

enum class Atomic : unsigned { Add, Sub, Inc, Dec, Exch, Min, Max, And, Or, Xor, CAS };
enum class Number : unsigned {
  int8,
  uint8,
  int16,
  uint16,
  int32,
  uint32,
  int64,
  uint64,
  float32,
  float64,
  // These can only be added to.
  float16,
  float16_pair,
  bfloat16,
  bfloat16_pair,
};

// Numbers travel to the runtime and back as their bits.
template <typename T>
__device__ unsigned long long to_bits(T value) {
  if constexpr (sizeof(T) == 8) return __builtin_bit_cast(unsigned long long, value);
  if constexpr (sizeof(T) == 4) return __builtin_bit_cast(unsigned, value);
  if constexpr (sizeof(T) == 2) return __builtin_bit_cast(unsigned short, value);
  if constexpr (sizeof(T) == 1) return __builtin_bit_cast(unsigned char, value);
}

template <typename T>
__device__ T from_bits(unsigned long long bits) {
  if constexpr (sizeof(T) == 8) return __builtin_bit_cast(T, bits);
  if constexpr (sizeof(T) == 4) return __builtin_bit_cast(T, static_cast<unsigned>(bits));
  if constexpr (sizeof(T) == 2) return __builtin_bit_cast(T, static_cast<unsigned short>(bits));
  if constexpr (sizeof(T) == 1) return __builtin_bit_cast(T, static_cast<unsigned char>(bits));
}

}  // namespace cudasim

extern "C" {

// A mask of 0 meets whichever lanes of the warp come to the same place. As on a GPU, a value of 64
// bits takes two.
__device__ unsigned cudasim_wait(cudasim::Wait wait, unsigned mask, unsigned value,
                                 unsigned source);

// Returns the old value.
__device__ unsigned long long cudasim_atomic(cudasim::Atomic operation, cudasim::Number type,
                                             void* address, unsigned long long value,
                                             unsigned long long expected);

__device__ void cudasim_share_with_host(const void* address);

// The simulator's compiler gives each use its value.
__device__ unsigned cudasim_lane();

__device__ cudasim::MemorySpace cudasim_space_of(const volatile void* address);

__device__ unsigned cudasim_shared_address(const volatile void* pointer);
__device__ void* cudasim_shared_pointer(unsigned long long address);

// The first follows an ordinary copy, and makes it an asynchronous one.
__device__ void cudasim_begin_copy(void* target, unsigned bytes);
__device__ void cudasim_commit_copies();
__device__ void cudasim_await_copies(unsigned groups_left);

// The 32 bits of one channel. Ask for channel 0 first, as only that is checked.
__device__ unsigned cudasim_texel(unsigned long long texture, cudasim::Lookup lookup, double x,
                                  double y, double z, unsigned channel);
// x is in bytes. Null for a place outside the surface that is to be ignored.
__device__ void* cudasim_surface_address(unsigned long long surface, int x, int y, int z,
                                         unsigned bytes, unsigned boundary_mode);

// Waits for the `size` neighbouring threads of a tile, and gives the value of its thread `source`.
__device__ unsigned cudasim_meet_in_tile(unsigned size, unsigned value, unsigned source);

__device__ bool cudasim_is_cooperative();
// For one thread of each block, between two barriers of that block.
__device__ void cudasim_wait_for_grid();

__device__ void cudasim_fence();
__device__ long long cudasim_clock(unsigned sleep);
[[noreturn]] __device__ void cudasim_trap();
}
