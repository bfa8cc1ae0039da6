// Kernels whose machine code makes other requests than their source does. docs/profiler.md lists
// both counts.
#include "buffers.cuh"

struct Particle {
  float x, y, z, mass;
};

__global__ void unused_members(const Particle* in, float* out) {
  const Particle particle = in[thread_index()];
  out[thread_index()] = particle.mass;
}

__global__ void neighbouring_members(const float2* in, float* out) {
  out[thread_index()] = in[thread_index()].x + in[thread_index()].y;
}

__global__ void same_store_in_both_branches(const float* in, float* out) {
  const int i = thread_index();
  if (i % 2 == 0) {
    out[i] = in[i] + 1;
  } else {
    out[i] = in[i] * 2;
  }
}

__global__ void overwritten_store(const float* in, float* out) {
  out[thread_index()] = in[thread_index()];
  out[thread_index()] += 1;
}

__global__ void restricted(const float* __restrict__ in, float* __restrict__ out) {
  out[thread_index()] = in[thread_index()];
  out[thread_index() + 1024] = in[thread_index()];
}

__global__ void unrolled_triangle(const float* in, float* out) {
  const int i = thread_index();
  float sum = 0;
  for (int k = 0; k < i; ++k) sum += in[k * 256 + i];
  out[i] = sum;
}

__global__ void accumulate_in_place(const float* in, float* out, int n) {
  for (int k = 0; k < n; ++k) out[thread_index()] += in[k * 256 + thread_index()];
}

int main() {
  const Buffer in;
  const Buffer out;
  unused_members<<<1, 32>>>(in.as<Particle>(), out.as());
  neighbouring_members<<<1, 32>>>(in.as<float2>(), out.as());
  same_store_in_both_branches<<<1, 32>>>(in.as(), out.as());
  overwritten_store<<<1, 32>>>(in.as(), out.as());
  restricted<<<1, 32>>>(in.as(), out.as());
  unrolled_triangle<<<1, 32>>>(in.as(), out.as());
  accumulate_in_place<<<1, 32>>>(in.as(), out.as(), 10);
  return cudaDeviceSynchronize() != cudaSuccess;
}
