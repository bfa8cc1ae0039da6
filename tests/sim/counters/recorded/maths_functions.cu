// One call of each maths function for each thread, on ordinary arguments. The kernels do no other
// arithmetic, so their flops are the function's.
#include <cmath>
#include <vector>

#include "../../../../common/buffer.cuh"

constexpr int threads = 1024;

// x runs from 0 to 1, and y from 0 to 3.
template <typename Real>
void run(void (*kernel)(const Real*, const Real*, Real*)) {
  std::vector<Real> xs;
  std::vector<Real> ys;
  for (int i = 0; i < threads; ++i) {
    xs.push_back((i + Real{0.5}) / threads);
    ys.push_back(3 * (i * 389 % threads + Real{0.5}) / threads);
  }
  const DeviceBuffer<Real> x = to_device(xs);
  const DeviceBuffer<Real> y = to_device(ys);
  DeviceBuffer<Real> out(threads);
  kernel<<<1, threads>>>(x.data(), y.data(), out.data());
  CUDA_CHECK(cudaDeviceSynchronize());
}

// clang-format off
#define STANDARD(F)                                                                           \
  F(div, x / y) F(reciprocal, 1 / y) F(sqrt, sqrt(y)) F(rsqrt, rsqrt(y)) F(cbrt, cbrt(y))     \
  F(exp, exp(y)) F(exp2, exp2(y)) F(exp10, exp10(y)) F(expm1, expm1(y)) F(pow, pow(y, x))     \
  F(log, log(y)) F(log2, log2(y)) F(log10, log10(y)) F(log1p, log1p(y)) F(hypot, hypot(x, y)) \
  F(sin, sin(y)) F(cos, cos(y)) F(tan, tan(y)) F(sinpi, sinpi(y)) F(cospi, cospi(y))          \
  F(asin, asin(x)) F(acos, acos(x)) F(atan, atan(y)) F(atan2, atan2(x, y))                    \
  F(sinh, sinh(y)) F(cosh, cosh(y)) F(tanh, tanh(y))                                          \
  F(erf, erf(y)) F(erfc, erfc(y)) F(normcdf, normcdf(y))
#define FAST(F)                                                                               \
  F(exp, __expf(y)) F(exp10, __exp10f(y)) F(log, __logf(y)) F(log2, __log2f(y))               \
  F(log10, __log10f(y)) F(sin, __sinf(y)) F(cos, __cosf(y)) F(tan, __tanf(y))                 \
  F(pow, __powf(y, x)) F(div, __fdividef(x, y))
// clang-format on

// NOLINTBEGIN(bugprone-macro-parentheses): Real is a type
#define KERNEL(Real, name, formula)                                 \
  __global__ void name(const Real* xs, const Real* ys, Real* out) { \
    [[maybe_unused]] const Real x = xs[threadIdx.x];                \
    [[maybe_unused]] const Real y = ys[threadIdx.x];                \
    out[threadIdx.x] = (formula);                                   \
  }
// NOLINTEND(bugprone-macro-parentheses)
#define DEFINE_BOTH(name, formula) \
  KERNEL(float, float_##name, formula) KERNEL(double, double_##name, formula)
#define DEFINE_FAST(name, formula) KERNEL(float, fast_##name, formula)
#define RUN_BOTH(name, formula) run(float_##name), run(double_##name);
#define RUN_FAST(name, formula) run(fast_##name);

STANDARD(DEFINE_BOTH)
FAST(DEFINE_FAST)

int main() {
  STANDARD(RUN_BOTH)
  FAST(RUN_FAST)
}
