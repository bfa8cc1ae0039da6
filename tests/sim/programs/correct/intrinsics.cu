// Print the answers of device maths and intrinsics, at their edges.
#include <cuda.h>
#include <device_launch_parameters.h>
#include <math_constants.h>

#include <algorithm>
#include <cstdio>

using namespace std;

static_assert(alignof(float4) == 16 && alignof(float2) == 8 && alignof(uchar4) == 4);
static_assert(sizeof(float3) == 12 && alignof(double2) == 16 && alignof(short4) == 8);

__global__ void integers(int zero) {
  printf("%d %d %d %d %d %d\n", __popc(0xf0f0), __popcll(~0ULL), __ffs(zero), __ffs(8), __clz(zero),
         __clzll(1));
  printf("%x %x %x\n", __brev(6), __byte_perm(0x33221100, 0x77665544, 0x7531),
         __funnelshift_l(0x80000000, 1, 33));
  printf("%d %d %u %u %d\n", __mul24(-3, 0x1000005), __mulhi(-1 + zero, 2), __umulhi(~0U, 16),
         __sad(-2, 5, 1), __dp4a(0x01ff0203, 0x01010101, 10));
  printf("%d %u %lld %g\n", min(-1, zero), min(-1, 1U), max(1LL << 40, 2LL), max(1.5f, 2.5));
}

__global__ void reals(float one, const float* table) {
  printf("%d %d %d %d %d %u\n", __float2int_rn(2.5f * one), __float2int_rz(-2.7f),
         __float2int_ru(2.1f), __float2int_rd(-2.1f), __float2int_rn(1e20f * one),
         __float2uint_rn(-one));
  printf("%x %x %x %x\n", __float_as_uint(__fadd_ru(one, 1e-10f)),
         __float_as_uint(__fsub_rd(one, 1e-10f)), __float_as_uint(__fdiv_rz(one, 3)),
         __float_as_uint(__int2float_ru(16777217)));
  float sine, cosine;
  __sincosf(CUDART_PI_F / 6, &sine, &cosine);
  printf("%.3f %.3f %.3f %.3f %.3f\n", sine, __expf(one), __logf(2), __powf(2, 3),
         __fdividef(one, 8));
  printf("%.3f %.3f %.3f %.3f %.3f %.3f\n", rsqrtf(4), norm3df(2, 3, 6), cospif(one), normcdff(one),
         erfinvf(0.5f), __saturatef(7));
  printf("%g %g %d %g\n", min(CUDART_NAN_F, one), __ldg(table + 1), isinf(CUDART_INF_F) ? 1 : 0,
         __hiloint2double(__double2hiint(1.5), 0));
}

int main() {
  const float host[] = {1, 2};
  float* table;
  cudaMalloc(&table, sizeof host);
  cudaMemcpy(table, host, sizeof host, cudaMemcpyHostToDevice);
  integers<<<1, 1>>>(0);
  reals<<<1, 1>>>(1, table);
  cudaFree(table);
  return cudaDeviceSynchronize();
}
