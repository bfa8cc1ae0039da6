// What Clang's CUDA mode needs to read a .cu file with no toolkit. Only linters come here.
#pragma once

#include <stddef.h>

#include "../vector_types.h"

#define __CUDACC__

extern "C" {
// What Clang makes of <<< >>>, for old and for new toolkits.
int cudaConfigureCall(dim3 grid, dim3 block, size_t shared_bytes = 0, void* stream = nullptr);
int __cudaPushCallConfiguration(dim3 grid, dim3 block, size_t shared_bytes = 0,
                                void* stream = nullptr);

__device__ int printf(const char* format, ...);
__device__ void* malloc(size_t bytes);
__device__ void free(void* address);
__device__ void* memcpy(void* destination, const void* source, size_t bytes);
__device__ void* memset(void* destination, int value, size_t bytes);
__device__ void __assert_fail(const char* text, const char* file, unsigned line,
                              const char* function);
__device__ int abs(int x);
__device__ long labs(long x);
__device__ long long llabs(long long x);
__device__ int fesetround(int mode);

#define CUDASIM_DECLARE_MATHS(Real, f)                                                           \
  __device__ Real sqrt##f(Real), cbrt##f(Real), exp##f(Real), exp2##f(Real), exp10##f(Real),     \
      expm1##f(Real), log##f(Real), log2##f(Real), log10##f(Real), log1p##f(Real), sin##f(Real), \
      cos##f(Real), tan##f(Real), asin##f(Real), acos##f(Real), atan##f(Real), sinh##f(Real),    \
      cosh##f(Real), tanh##f(Real), erf##f(Real), erfc##f(Real), fabs##f(Real), floor##f(Real),  \
      ceil##f(Real), trunc##f(Real), round##f(Real), rint##f(Real), pow##f(Real, Real),          \
      atan2##f(Real, Real), fmin##f(Real, Real), fmax##f(Real, Real), fmod##f(Real, Real),       \
      remainder##f(Real, Real), hypot##f(Real, Real), copysign##f(Real, Real),                   \
      fma##f(Real, Real, Real);                                                                  \
  __device__ void sincos##f(Real, Real*, Real*);
CUDASIM_DECLARE_MATHS(float, f)
CUDASIM_DECLARE_MATHS(double, )
#undef CUDASIM_DECLARE_MATHS
}
