// glibc's <math.h> includes this. From version 2.38, its own one for Arm names vector types that
// Clang does not have on the device's side.
#pragma GCC system_header

#if defined(__aarch64__) && defined(__CUDA_ARCH__)
#include <bits/libm-simd-decl-stubs.h>
#else
#include_next <bits/math-vector.h>
#endif
