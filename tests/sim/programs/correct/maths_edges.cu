// Print the answers of device maths for zeros, infinities, NaNs and the tails of distributions.
#include <cstdio>

// Inputs come from memory, so that the compiler cannot fold them.
__device__ float reals[] = {0.f,  -0.f,  1.f, -1.f,   2.f,  -2.f,  0.5f,
                            1.5f, 1e38f, 3.f, 1e-40f, 2.5f, -1.5f, 3e38f};
__device__ double doubles[] = {0., -0., 1., 0.999999999999, 1e-300, 0.9999999999999};

#define SHOW(...) printf("%s: %g\n", #__VA_ARGS__, (double)(__VA_ARGS__))

__global__ void calculate() {
  float zero = reals[0], minus_zero = reals[1], one = reals[2], minus_one = reals[3],
        two = reals[4], minus_two = reals[5], half = reals[6], three_halves = reals[7],
        big = reals[8], three = reals[9], tiny = reals[10], huge = reals[13];
  float inf = one / zero, nan = __int_as_float(0x7fc00000 + (int)zero);
  SHOW(__powf(minus_two, two));
  SHOW(__powf(minus_two, three));
  SHOW(__powf(zero, zero));
  SHOW(__powf(one, inf));
  SHOW(powf(minus_two, two));
  SHOW(__fdividef(big, big));
  SHOW(__fdividef(inf, big));
  SHOW(fdividef(big, big));
  SHOW(zero / zero);
  SHOW(inf - inf);
  SHOW(sqrtf(minus_one));
  SHOW(logf(minus_one));
  SHOW(rsqrtf(minus_one));
  SHOW(acosf(two));
  SHOW(inf * zero);
  printf("bits of 0/0: %08x\n", __float_as_uint(zero / zero));  // NOLINT(misc-redundant-expression)
  printf("bits of nan+1: %08x\n", __float_as_uint(nan + one));
  SHOW(doubles[0] / doubles[0]);
  SHOW(sqrt(-doubles[2]));
  SHOW(__saturatef(minus_zero));
  SHOW(__saturatef(nan));
  SHOW(__saturatef(minus_one));
  SHOW(__saturatef(two));
  SHOW(fminf(zero, minus_zero));
  SHOW(fminf(minus_zero, zero));
  SHOW(fmaxf(zero, minus_zero));
  SHOW(fmaxf(minus_zero, zero));
  SHOW(min(nan, one));
  SHOW(max(one, nan));
  SHOW(fmin(doubles[0], doubles[1]));
  SHOW(fmin(doubles[1], doubles[0]));
  SHOW(fmax(doubles[0], doubles[1]));
  SHOW(fmax(doubles[1], doubles[0]));
  SHOW(sinpif(minus_zero));
  SHOW(sinpif(one));
  SHOW(sinpif(minus_one));
  SHOW(sinpif(two));
  SHOW(sinpif(minus_two));
  SHOW(sinpif(three));
  SHOW(cospif(half));
  SHOW(cospif(three_halves));
  SHOW(erfinvf(minus_zero));
  SHOW(erfinvf(one));
  SHOW(erfinvf(two));
  SHOW(normcdfinvf(zero));
  SHOW(normcdfinvf(half));
  printf("erfinv(1-1e-12) to 9 places: %.9f\n", erfinv(doubles[3]));
  printf("normcdfinv(1-1e-13) to 9 places: %.9f\n", normcdfinv(doubles[5]));
  printf("normcdfinv(1e-300) to 9 places: %.9f\n", normcdfinv(doubles[4]));
  SHOW(rsqrtf(zero));
  SHOW(rsqrtf(minus_zero));
  SHOW(rsqrtf(inf));
  SHOW(rcbrtf(minus_zero));
  SHOW(norm3df(inf, nan, one));
  printf("rhypotf(3e38,3e38): %.3g\n", (double)rhypotf(huge, huge));
  printf("rnorm3df(3e38,3e38,3e38): %.3g\n", (double)rnorm3df(huge, huge, huge));
  SHOW(tiny * one);
  SHOW(__expf(-inf));
  SHOW(__logf(zero));
  SHOW(rintf(reals[11]));
  SHOW(roundf(reals[11]));
  SHOW(nearbyintf(reals[12]));
  printf("sizeof pow(float,int): %d\n", (int)sizeof(pow(two, 2)));
  printf("sizeof sqrt(float): %d, abs(float): %d, min(float,double): %d, rsqrt(float): %d\n",
         (int)sizeof(sqrt(two)), (int)sizeof(abs(two)), (int)sizeof(min(two, 1.0)),
         (int)sizeof(rsqrt(two)));
  SHOW(abs(reals[12]));
}

int main() {
  calculate<<<1, 1>>>();
  printf("sync: %s\n", cudaGetErrorName(cudaDeviceSynchronize()));
}
