// Loads that the compiler merges with an earlier access, and loads that only look as if it could.
#include "buffers.cuh"

__global__ void square(const float* in, float* out) {
  const int i = thread_index();
  out[i] = in[i] * in[i];
}

__global__ void test_then_use(const float* in, float* out) {
  const int i = thread_index();
  if (in[i] < static_cast<float>(i % 2)) out[i] = in[i];
}

__global__ void square_in_loop(const float* in, float* out, int n) {
  float sum = 0;
  for (int k = 0; k < n; ++k) sum += in[k * 256 + thread_index()] * in[k * 256 + thread_index()];
  out[thread_index()] = sum;
}

__global__ void same_in_every_turn(const float* in, float* out, int n) {
  float sum = 0;
  for (int k = 0; k < n; ++k) sum += in[thread_index()] * in[1024 + k];
  out[thread_index()] = sum;
}

__global__ void read_back(const float* in, float* out) {
  const int i = thread_index();
  out[i] = in[i];
  out[i + 1024] = out[i] + 1;
}

__global__ void store_between(const float* in, float* out) {
  const int i = thread_index();
  out[i] = in[i];
  out[i + 1024] = in[i];
}

__global__ void shared_store_between(const float* in, float* out) {
  __shared__ float cells[192];
  const int i = thread_index();
  cells[2 * threadIdx.x] = in[i];
  const float again = in[i];
  __syncthreads();
  out[i] = again + cells[2 * (95 - threadIdx.x)] * cells[2 * (95 - threadIdx.x)];
}

__global__ void barrier_between(const float* in, float* out) {
  const float first = in[thread_index()];
  __syncthreads();
  out[thread_index()] = first + in[thread_index()];
}

__global__ void warp_barrier_between(const float* in, float* out) {
  const float first = in[thread_index()];
  __syncwarp();
  out[thread_index()] = first + in[thread_index()];
}

__global__ void volatile_twice(const volatile float* in, float* out) {
  const float first = in[thread_index()];
  out[thread_index()] = first + in[thread_index()];
}

__global__ void equal_in_one_warp(const float* in, float* out) {
  const int i = thread_index();
  out[i] = in[i] + in[i % 32];
}

__global__ void add(const float* a, const float* b, float* out) {
  out[thread_index()] = a[thread_index()] + b[thread_index()];
}

int main() {
  const Buffer in;
  const Buffer out;
  square<<<2, 96>>>(in.as(), out.as());
  test_then_use<<<2, 96>>>(in.as(), out.as());
  square_in_loop<<<2, 96>>>(in.as(), out.as(), 10);
  same_in_every_turn<<<2, 96>>>(in.as(), out.as(), 10);
  read_back<<<2, 96>>>(in.as(), out.as());
  store_between<<<2, 96>>>(in.as(), out.as());
  shared_store_between<<<2, 96>>>(in.as(), out.as());
  barrier_between<<<2, 96>>>(in.as(), out.as());
  warp_barrier_between<<<2, 96>>>(in.as(), out.as());
  volatile_twice<<<2, 96>>>(in.as(), out.as());
  equal_in_one_warp<<<2, 96>>>(in.as(), out.as());
  add<<<2, 96>>>(in.as(), in.as(), out.as());
  return cudaDeviceSynchronize() != cudaSuccess;
}
