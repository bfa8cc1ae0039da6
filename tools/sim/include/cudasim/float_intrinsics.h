// Floating-point intrinsics. The fast ones are as exact as the C library, which a GPU's are not.
#pragma once

#include <fenv.h>
#include <limits.h>
#include <math.h>

#include "device_math.h"
#include "qualifiers.h"

// glibc declares functions of these names, for its own use, and does not export them.
#define __expf expf
#define __exp10f exp10f
#define __logf logf
#define __log2f log2f
#define __log10f log10f
#define __powf powf
#define __sinf sinf
#define __cosf cosf
#define __tanf tanf
#define __tanhf tanhf
#define __sincosf sincosf

CUDASIM_FUNCTION float __fdividef(float x, float y) { return x / y; }
CUDASIM_FUNCTION float __frsqrt_rn(float x) { return rsqrtf(x); }
CUDASIM_FUNCTION float __saturatef(float x) { return fminf(fmaxf(x, 0.0f), 1.0f); }

CUDASIM_FUNCTION int __float_as_int(float x) { return __builtin_bit_cast(int, x); }
CUDASIM_FUNCTION unsigned __float_as_uint(float x) { return __builtin_bit_cast(unsigned, x); }
CUDASIM_FUNCTION float __int_as_float(int x) { return __builtin_bit_cast(float, x); }
CUDASIM_FUNCTION float __uint_as_float(unsigned x) { return __builtin_bit_cast(float, x); }
CUDASIM_FUNCTION long long __double_as_longlong(double x) {
  return __builtin_bit_cast(long long, x);
}
CUDASIM_FUNCTION double __longlong_as_double(long long x) { return __builtin_bit_cast(double, x); }
CUDASIM_FUNCTION int __double2hiint(double x) {
  return static_cast<int>(__double_as_longlong(x) >> 32);
}
CUDASIM_FUNCTION int __double2loint(double x) { return static_cast<int>(__double_as_longlong(x)); }
CUDASIM_FUNCTION double __hiloint2double(int high, int low) {
  return __builtin_bit_cast(
      double, static_cast<unsigned long long>(high) << 32 | static_cast<unsigned>(low));
}
CUDASIM_FUNCTION double __int2double_rn(int x) { return x; }
CUDASIM_FUNCTION double __uint2double_rn(unsigned x) { return x; }

namespace cudasim {

// Sets the processor's rounding mode while it lives.
template <int mode>
struct Rounding {
  __host__ __device__ Rounding() { fesetround(mode); }
  __host__ __device__ ~Rounding() { fesetround(FE_TONEAREST); }
};

// A GPU clamps what does not fit, where C++ leaves it undefined.
template <typename Integer>
__host__ __device__ Integer clamp_to(double whole, Integer lowest, Integer highest) {
  if (whole != whole) return 0;
  if (whole <= static_cast<double>(lowest)) return lowest;
  return whole >= static_cast<double>(highest) ? highest : static_cast<Integer>(whole);
}

}  // namespace cudasim

#define CUDASIM_ROUNDED(signature, mode, value) \
  CUDASIM_FUNCTION signature {                  \
    const cudasim::Rounding<mode> rounding;     \
    return value;                               \
  }

#define CUDASIM_DEFINE_ARITHMETIC(Real, letter, r, mode)                   \
  CUDASIM_ROUNDED(Real __##letter##add_##r(Real x, Real y), mode, x + y)   \
  CUDASIM_ROUNDED(Real __##letter##sub_##r(Real x, Real y), mode, x - y)   \
  CUDASIM_ROUNDED(Real __##letter##mul_##r(Real x, Real y), mode, (x * y)) \
  CUDASIM_ROUNDED(Real __##letter##div_##r(Real x, Real y), mode, x / y)   \
  CUDASIM_ROUNDED(Real __##letter##rcp_##r(Real x), mode, 1 / x)           \
  CUDASIM_ROUNDED(Real __##letter##sqrt_##r(Real x), mode, sqrt(x))

#define CUDASIM_DEFINE_TO_INTEGER(name, Integer, lowest, highest, r, round) \
  CUDASIM_FUNCTION Integer __double2##name##_##r(double x) {                \
    return cudasim::clamp_to<Integer>(round(x), lowest, highest);           \
  }                                                                         \
  CUDASIM_FUNCTION Integer __float2##name##_##r(float x) { return __double2##name##_##r(x); }

#define CUDASIM_DEFINE_ROUNDING(r, mode, round)                                       \
  CUDASIM_DEFINE_ARITHMETIC(float, f, r, mode)                                        \
  CUDASIM_DEFINE_ARITHMETIC(double, d, r, mode)                                       \
  CUDASIM_ROUNDED(float __fmaf_##r(float x, float y, float z), mode, fmaf(x, y, z))   \
  CUDASIM_ROUNDED(double __fma_##r(double x, double y, double z), mode, fma(x, y, z)) \
  CUDASIM_ROUNDED(float __double2float_##r(double x), mode, x)                        \
  CUDASIM_ROUNDED(float __int2float_##r(int x), mode, x)                              \
  CUDASIM_ROUNDED(float __uint2float_##r(unsigned x), mode, x)                        \
  CUDASIM_ROUNDED(float __ll2float_##r(long long x), mode, x)                         \
  CUDASIM_ROUNDED(float __ull2float_##r(unsigned long long x), mode, x)               \
  CUDASIM_ROUNDED(double __ll2double_##r(long long x), mode, x)                       \
  CUDASIM_ROUNDED(double __ull2double_##r(unsigned long long x), mode, x)             \
  CUDASIM_DEFINE_TO_INTEGER(int, int, INT_MIN, INT_MAX, r, round)                     \
  CUDASIM_DEFINE_TO_INTEGER(uint, unsigned, 0, UINT_MAX, r, round)                    \
  CUDASIM_DEFINE_TO_INTEGER(ll, long long, LLONG_MIN, LLONG_MAX, r, round)            \
  CUDASIM_DEFINE_TO_INTEGER(ull, unsigned long long, 0, ULLONG_MAX, r, round)

CUDASIM_DEFINE_ROUNDING(rn, FE_TONEAREST, rint)
CUDASIM_DEFINE_ROUNDING(rz, FE_TOWARDZERO, trunc)
CUDASIM_DEFINE_ROUNDING(ru, FE_UPWARD, ceil)
CUDASIM_DEFINE_ROUNDING(rd, FE_DOWNWARD, floor)

#undef CUDASIM_DEFINE_ROUNDING
#undef CUDASIM_DEFINE_TO_INTEGER
#undef CUDASIM_DEFINE_ARITHMETIC
#undef CUDASIM_ROUNDED
