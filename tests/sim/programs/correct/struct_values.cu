// Pass vectors and padded structs by value, by reference and through operators.
#include <cstdio>

struct Padded {
  char tag;
  double weight;
  unsigned flag;
};

struct Bits {
  unsigned odd : 1;
};

__host__ __device__ float3 operator+(float3 a, float3 b) {
  return make_float3(a.x + b.x, a.y + b.y, a.z + b.z);
}
__host__ __device__ float3 operator*(float s, float3 a) {
  return make_float3(s * a.x, s * a.y, s * a.z);
}
__device__ void operator+=(float3& a, float3 b) { a = a + b; }
__device__ double weigh(Padded p) { return p.flag ? p.weight : 0; }
template <typename T>
__device__ T same(T value) {
  return value;
}

__global__ void make(Padded* items) {
  Padded& item = items[threadIdx.x];  // the padding is never written
  item.tag = 'a';
  item.weight = threadIdx.x;
  item.flag = threadIdx.x % 2;
}

__global__ void use(const Padded* items, Padded* copies, float3* points, float4* quads) {
  const int t = threadIdx.x;
  const float3* both[2] = {points, points};
  float3 local[1] = {make_float3(1, 1, 1)};
  const Bits bits[1] = {{items[t].flag}};
  copies[t] = items[t];
  points[t] = make_float3(t, weigh(items[t]), same(bits[0].odd));
  points[t] += 2 * both[1][t] + *same(local);
  const float3* next = &points[t] + 0;
  quads[t] = make_float4(next->x, next->y, next->z, 0);
  float4 quad = *(quads + t);
  quad.w = same(quads[t]).x;
  if (t > 0) *reinterpret_cast<float4*>(&quads[t].x) = quad;
}

int main() {
  Padded *items, *copies, host[4];
  float3* points;
  float4 *quads, last;
  cudaMalloc(&items, sizeof host);
  cudaMalloc(&copies, sizeof host);
  cudaMalloc(&points, 4 * sizeof(float3));
  cudaMalloc(&quads, 4 * sizeof(float4));
  make<<<1, 4>>>(items);
  use<<<1, 4>>>(items, copies, points, quads);
  cudaMemcpy(host, copies, sizeof host, cudaMemcpyDeviceToHost);
  cudaMemcpy(&last, quads + 3, sizeof last, cudaMemcpyDeviceToHost);
  printf("%c %g %g %g %g %g\n", host[3].tag, host[3].weight, last.x, last.y, last.z, last.w);
  cudaFree(items);
  cudaFree(copies);
  cudaFree(points);
  cudaFree(quads);
}
