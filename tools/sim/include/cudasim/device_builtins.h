// What device code gets from the runtime: its position, barriers, warp operations and atomics.
#pragma once

#include "../vector_types.h"
#include "qualifiers.h"

// NOLINTBEGIN(readability-identifier-naming, bugprone-reserved-identifier): CUDA's names
// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are types

#ifndef CUDASIM_DEFINES_POSITION
#if defined(__clang__) && defined(__CUDA__)
#define CUDASIM_POSITION extern const __device__
#else
#define CUDASIM_POSITION extern const
#endif
// Not dim3, to which they convert: GCC would instrument reads of a type with a constructor.
CUDASIM_POSITION uint3 threadIdx, blockIdx, blockDim, gridDim;
#undef CUDASIM_POSITION
#endif
constexpr int warpSize = 32;

__device__ void __syncthreads();
__device__ int __syncthreads_count(int predicate);
__device__ int __syncthreads_and(int predicate);
__device__ int __syncthreads_or(int predicate);
__device__ void __threadfence();
__device__ void __threadfence_block();
__device__ void __threadfence_system();
__device__ void __nanosleep(unsigned nanoseconds);
__device__ void __trap();
__device__ long long clock64();

__device__ void __syncwarp(unsigned mask = 0xffffffffU);
__device__ unsigned __activemask();
__device__ unsigned __ballot_sync(unsigned mask, int predicate);
__device__ int __all_sync(unsigned mask, int predicate);
__device__ int __any_sync(unsigned mask, int predicate);
__device__ int __uni_sync(unsigned mask, int predicate);

#define CUDASIM_SHUFFLED_TYPES(X) \
  X(int) X(unsigned) X(long) X(unsigned long) X(long long) X(unsigned long long) X(float) X(double)

#define CUDASIM_DECLARE(T)                                                                     \
  __device__ T __shfl_sync(unsigned mask, T value, int lane, int width = warpSize);            \
  __device__ T __shfl_up_sync(unsigned mask, T value, unsigned delta, int width = warpSize);   \
  __device__ T __shfl_down_sync(unsigned mask, T value, unsigned delta, int width = warpSize); \
  __device__ T __shfl_xor_sync(unsigned mask, T value, int lane_mask, int width = warpSize);   \
  __device__ unsigned __match_any_sync(unsigned mask, T value);                                \
  __device__ unsigned __match_all_sync(unsigned mask, T value, int* predicate);
CUDASIM_SHUFFLED_TYPES(CUDASIM_DECLARE)
#undef CUDASIM_DECLARE

__device__ int __reduce_add_sync(unsigned mask, int value);
__device__ int __reduce_min_sync(unsigned mask, int value);
__device__ int __reduce_max_sync(unsigned mask, int value);
__device__ unsigned __reduce_add_sync(unsigned mask, unsigned value);
__device__ unsigned __reduce_min_sync(unsigned mask, unsigned value);
__device__ unsigned __reduce_max_sync(unsigned mask, unsigned value);
__device__ unsigned __reduce_and_sync(unsigned mask, unsigned value);
__device__ unsigned __reduce_or_sync(unsigned mask, unsigned value);
__device__ unsigned __reduce_xor_sync(unsigned mask, unsigned value);

// X(operation, type), for exactly the overloads that CUDA has.
#define CUDASIM_INTEGER_ATOMIC(X, Name) X(Name, int) X(Name, unsigned) X(Name, unsigned long long)
// clang-format off
#define CUDASIM_ATOMICS(X)                                       \
  CUDASIM_INTEGER_ATOMIC(X, Add) X(Add, float) X(Add, double)    \
  X(Sub, int) X(Sub, unsigned) X(Inc, unsigned) X(Dec, unsigned) \
  CUDASIM_INTEGER_ATOMIC(X, Exch) X(Exch, float)                 \
  CUDASIM_INTEGER_ATOMIC(X, Min) X(Min, long long)               \
  CUDASIM_INTEGER_ATOMIC(X, Max) X(Max, long long)               \
  CUDASIM_INTEGER_ATOMIC(X, And) X(And, long long)               \
  CUDASIM_INTEGER_ATOMIC(X, Or) X(Or, long long)                 \
  CUDASIM_INTEGER_ATOMIC(X, Xor) X(Xor, long long)
// clang-format on
#define CUDASIM_CAS_TYPES(X) X(int) X(unsigned) X(unsigned long long) X(unsigned short)

#define CUDASIM_DECLARE(Name, T)                          \
  __device__ T atomic##Name(T* address, T value);         \
  __device__ T atomic##Name##_block(T* address, T value); \
  __device__ T atomic##Name##_system(T* address, T value);
CUDASIM_ATOMICS(CUDASIM_DECLARE)
#undef CUDASIM_DECLARE

#define CUDASIM_DECLARE(T)                                       \
  __device__ T atomicCAS(T* address, T expected, T value);       \
  __device__ T atomicCAS_block(T* address, T expected, T value); \
  __device__ T atomicCAS_system(T* address, T expected, T value);
CUDASIM_CAS_TYPES(CUDASIM_DECLARE)
#undef CUDASIM_DECLARE

// NOLINTEND(bugprone-macro-parentheses)
// NOLINTEND(readability-identifier-naming, bugprone-reserved-identifier)
