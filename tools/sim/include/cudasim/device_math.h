// The mathematical functions that CUDA has and the C library lacks.
#pragma once

#include <math.h>

#include "qualifiers.h"

// Mixed arguments are converted as they would be for `a + b`.
#define CUDASIM_DEFINE_MIN_MAX(Result, A, B)                        \
  CUDASIM_FUNCTION Result min(A a, B b) {                           \
    return static_cast<Result>(a) < static_cast<Result>(b) ? a : b; \
  }                                                                 \
  CUDASIM_FUNCTION Result max(A a, B b) {                           \
    return static_cast<Result>(a) > static_cast<Result>(b) ? a : b; \
  }
#define CUDASIM_DEFINE_INTEGER_MIN_MAX(Signed)                              \
  CUDASIM_DEFINE_MIN_MAX(Signed, Signed, Signed)                            \
  CUDASIM_DEFINE_MIN_MAX(unsigned Signed, unsigned Signed, unsigned Signed) \
  CUDASIM_DEFINE_MIN_MAX(unsigned Signed, Signed, unsigned Signed)          \
  CUDASIM_DEFINE_MIN_MAX(unsigned Signed, unsigned Signed, Signed)
CUDASIM_DEFINE_INTEGER_MIN_MAX(int)
CUDASIM_DEFINE_INTEGER_MIN_MAX(long)
CUDASIM_DEFINE_INTEGER_MIN_MAX(long long)
#undef CUDASIM_DEFINE_INTEGER_MIN_MAX
#undef CUDASIM_DEFINE_MIN_MAX

// Unlike std::min and std::max, these ignore a NaN.
CUDASIM_FUNCTION float min(float a, float b) { return fminf(a, b); }
CUDASIM_FUNCTION float max(float a, float b) { return fmaxf(a, b); }
CUDASIM_FUNCTION double min(double a, double b) { return fmin(a, b); }
CUDASIM_FUNCTION double max(double a, double b) { return fmax(a, b); }
CUDASIM_FUNCTION double min(float a, double b) { return fmin(double{a}, b); }
CUDASIM_FUNCTION double max(float a, double b) { return fmax(double{a}, b); }
CUDASIM_FUNCTION double min(double a, float b) { return fmin(a, double{b}); }
CUDASIM_FUNCTION double max(double a, float b) { return fmax(a, double{b}); }

CUDASIM_FUNCTION unsigned umin(unsigned a, unsigned b) { return min(a, b); }
CUDASIM_FUNCTION unsigned umax(unsigned a, unsigned b) { return max(a, b); }
CUDASIM_FUNCTION long long llmin(long long a, long long b) { return min(a, b); }
CUDASIM_FUNCTION long long llmax(long long a, long long b) { return max(a, b); }
CUDASIM_FUNCTION unsigned long long ullmin(unsigned long long a, unsigned long long b) {
  return min(a, b);
}
CUDASIM_FUNCTION unsigned long long ullmax(unsigned long long a, unsigned long long b) {
  return max(a, b);
}

CUDASIM_FUNCTION float exp10(float x) { return exp10f(x); }
CUDASIM_FUNCTION double rsqrt(double x) { return 1 / sqrt(x); }
CUDASIM_FUNCTION double rcbrt(double x) { return 1 / cbrt(x); }
CUDASIM_FUNCTION double normcdf(double x) { return erfc(-x * M_SQRT1_2) / 2; }

// Reducing the argument first makes these exactly zero where they should be.
CUDASIM_FUNCTION double sinpi(double x) {
  const double turn = remainder(x, 2.0);
  if (fabs(turn) == 1) return copysign(0.0, x);
  return sin(M_PI * (fabs(turn) > 0.5 ? copysign(1.0, turn) - turn : turn));
}
CUDASIM_FUNCTION double cospi(double x) { return sinpi(0.5 - fabs(remainder(x, 2.0))); }

namespace cudasim {

// Finds the x >= 0 at which erf gives `y` and erfc gives `rest`, by halving an interval. It goes
// by the smaller of the two, as the other has lost digits by being close to 1.
CUDASIM_FUNCTION double invert_erf(double y, double rest) {
  if (!(rest > 0)) return rest == 0 ? HUGE_VAL : NAN;
  double low = 0, high = y == 0 ? 0 : 32;  // erfc is 0 from there on
  for (double middle = high / 2; middle > low && middle < high; middle = (low + high) / 2) {
    const bool is_too_low = y < rest ? erf(middle) < y : erfc(middle) > rest;
    (is_too_low ? low : high) = middle;
  }
  return high;
}

// For a float function that is worked out in doubles. A GPU's has only one NaN to give.
CUDASIM_FUNCTION float float_result(double x) {
  return isnan(x) ? __builtin_bit_cast(float, 0x7fffffff) : static_cast<float>(x);
}

}  // namespace cudasim

CUDASIM_FUNCTION double erfinv(double y) {
  return copysign(cudasim::invert_erf(fabs(y), 1 - fabs(y)), y);
}
CUDASIM_FUNCTION double erfcinv(double y) {
  return y > 1 ? -cudasim::invert_erf(y - 1, 2 - y) : cudasim::invert_erf(1 - y, y);
}
CUDASIM_FUNCTION double normcdfinv(double y) { return y == 0.5 ? 0 : -M_SQRT2 * erfcinv(2 * y); }

// Where erfc would underflow, a few terms of the asymptotic series are exact to the last digit.
CUDASIM_FUNCTION double erfcx(double x) {
  if (x < 25) return exp(x * x) * erfc(x);
  double sum = 1;
  for (int odd = 15; odd > 0; odd -= 2) sum = 1 - sum * odd / (2 * x * x);
  return sum * M_2_SQRTPI / 2 / x;
}

#define CUDASIM_DEFINE_FLOAT_FORMS(name)                                                     \
  CUDASIM_FUNCTION float name##f(float x) { return cudasim::float_result(name(double{x})); } \
  CUDASIM_FUNCTION float name(float x) { return name##f(x); }
CUDASIM_DEFINE_FLOAT_FORMS(rsqrt)
CUDASIM_DEFINE_FLOAT_FORMS(rcbrt)
CUDASIM_DEFINE_FLOAT_FORMS(normcdf)
CUDASIM_DEFINE_FLOAT_FORMS(sinpi)
CUDASIM_DEFINE_FLOAT_FORMS(cospi)
CUDASIM_DEFINE_FLOAT_FORMS(erfcx)
CUDASIM_DEFINE_FLOAT_FORMS(erfinv)
CUDASIM_DEFINE_FLOAT_FORMS(erfcinv)
CUDASIM_DEFINE_FLOAT_FORMS(normcdfinv)
#undef CUDASIM_DEFINE_FLOAT_FORMS

// Lengths are taken in doubles, since a float may hold the reciprocal of one that it cannot hold.
#define CUDASIM_DEFINE_FOR_PRECISION(Real, f)                                                     \
  CUDASIM_DEVICE_FUNCTION Real rhypot##f(Real x, Real y) {                                        \
    return 1 / hypot(double{x}, double{y});                                                       \
  }                                                                                               \
  CUDASIM_DEVICE_FUNCTION Real norm3d##f(Real x, Real y, Real z) {                                \
    return hypot(hypot(double{x}, double{y}), double{z});                                         \
  }                                                                                               \
  CUDASIM_DEVICE_FUNCTION Real rnorm3d##f(Real x, Real y, Real z) { return 1 / norm3d(x, y, z); } \
  CUDASIM_DEVICE_FUNCTION Real norm4d##f(Real x, Real y, Real z, Real w) {                        \
    return hypot(norm3d(x, y, z), double{w});                                                     \
  }                                                                                               \
  CUDASIM_DEVICE_FUNCTION Real rnorm4d##f(Real x, Real y, Real z, Real w) {                       \
    return 1 / norm4d(x, y, z, w);                                                                \
  }                                                                                               \
  CUDASIM_DEVICE_FUNCTION Real norm##f(int count, const Real* parts) {                            \
    double length = 0;                                                                            \
    for (int i = 0; i < count; ++i) length = hypot(length, double{parts[i]});                     \
    return length;                                                                                \
  }                                                                                               \
  CUDASIM_DEVICE_FUNCTION Real rnorm##f(int count, const Real* parts) {                           \
    return 1 / norm##f(count, parts);                                                             \
  }                                                                                               \
  CUDASIM_FUNCTION void sincospi##f(Real x, Real* sine, Real* cosine) {                           \
    *sine = sinpi(x);                                                                             \
    *cosine = cospi(x);                                                                           \
  }
CUDASIM_DEFINE_FOR_PRECISION(double, )
CUDASIM_DEFINE_FOR_PRECISION(float, f)
#undef CUDASIM_DEFINE_FOR_PRECISION

CUDASIM_DEVICE_FUNCTION float fdividef(float x, float y) { return x / y; }
CUDASIM_FUNCTION void sincos(float x, float* sine, float* cosine) { sincosf(x, sine, cosine); }
