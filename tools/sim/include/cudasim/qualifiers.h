// CUDA's declaration qualifiers, for each of the three ways in which this header is compiled.
#pragma once

#if defined(CUDASIM_REWRITING)

// A .cu file on its way to the rewriter, which needs to see the qualifiers. A macro that names
// itself survives preprocessing and still answers #ifdef.
#define __global__ __global__
#define __device__ __device__
#define __host__ __host__
#define __shared__ __shared__
#define __constant__ __constant__
#define __managed__ __managed__
#define __noinline__ __noinline__
#define __launch_bounds__(...) __launch_bounds__(__VA_ARGS__)

#elif defined(__clang__) && defined(__CUDA__)

// Clang's CUDA mode, in which clang-tidy reads .cu files.
#define __global__ __attribute__((global))
#define __device__ __attribute__((device))
#define __host__ __attribute__((host))
#define __shared__ __attribute__((shared))
#define __constant__ __attribute__((constant))
#define __managed__ __attribute__((device))
#define __launch_bounds__(...) __attribute__((launch_bounds(__VA_ARGS__)))
#if __clang_major__ < 15  // a keyword from then on
#define __noinline__      // empty, because libstdc++ writes __attribute__((__noinline__))
#endif

#else

// Plain C++.
#define __global__
#define __device__
#define __host__
#define __shared__
#define __constant__
#define __managed__
#define __launch_bounds__(...)

#endif

// Not always_inline: findings and gdb are clearer when every function keeps its own frame.
#define __forceinline__ inline
#define __inline_hint__
#define __grid_constant__
#define __maxnreg__(registers)
#define __align__(bytes) __attribute__((aligned(bytes)))
#define __builtin_align__(bytes) __align__(bytes)

// Starts the definition of one of CUDA's own functions. As a template it costs nothing until it is
// called, and gives way to a function of the same name in the program or in a newer C library.
#define CUDASIM_FUNCTION     \
  template <typename = void> \
  __host__ __device__ inline
