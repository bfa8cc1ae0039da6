// Branches, loops and calls, in which lanes part and meet again. Loops whose length differs between
// lanes are not unrolled: the copies of an unrolled body would each make requests of their own.
#include <initializer_list>

#include "buffers.cuh"

__global__ void odd_lanes(const float* in, float* out) {
  const int i = thread_index();
  if (i % 2 == 1) out[i] = in[i];
}

__global__ void early_return(const float* in, float* out, int n) {
  const int i = thread_index();
  if (i >= n) return;
  if (i % 5 == 0) return;
  out[i] = in[i];
}

__global__ void meet_after_branch(const float* in, float* out) {
  const int i = thread_index();
  float value = 1;
  if (i % 3 == 0) {
    value = in[i];
  } else {
    out[i + 4096] = 2;
  }
  out[i] = value;
}

__global__ void short_circuit(const float* in, float* out) {
  const int i = thread_index();
  if (i % 4 == 0 || in[i] == 0) out[i] = 1;
}

__global__ void triangle(const float* in, float* out) {
  const int i = thread_index();
  float sum = 0;
#pragma unroll 1
  for (int k = 0; k < i % 7; ++k) sum += in[k * 256 + i];
  out[i] = sum;
}

__global__ void taking_turns(const float* in, float* out, int n) {
  const int i = thread_index();
#pragma unroll 1
  for (int k = 0; k < n; ++k) {
    if ((i + k) % 4 == 0) out[k * 256 + i] = in[k * 256 + i];
  }
}

__global__ void skipping_turns(const float* in, float* out, int n) {
  const int i = thread_index();
  int k = 0;
#pragma unroll 1
  while (k < n) {
    ++k;
    if ((i + k) % 3 == 0) continue;
    out[k * 256 + i] = in[k * 256 + i];
  }
}

__global__ void nested_loops(const float* in, float* out, int n) {
  const int i = thread_index();
#pragma unroll 1
  for (int row = 0; row < n; ++row) {
    float sum = 0;
#pragma unroll 1
    for (int k = 0; k < (i + row) % 4; ++k) sum += in[(row * 4 + k) * 256 + i];
    out[row * 256 + i] = sum;
  }
}

__global__ void leaving_early(const float* in, float* out, int n) {
  const int i = thread_index();
  float sum = 0;
#pragma unroll 1
  for (int k = 0; k < n; ++k) {
    sum += in[k * 256 + i] + 1;
    if (sum > i % 5) break;
  }
  out[i] = sum;
}

__global__ void at_least_once(const float* in, float* out) {
  int i = thread_index();
#pragma unroll 1
  do {
    out[i] = in[i];
    i += 257;
  } while (i % 6 != 0);
}

__device__ float fetch(const float* from, int i) { return from[i]; }
__device__ float fetch_twice(const float* from, int i) {
  return fetch(from, i) + fetch(from, i + 512);
}

__global__ void helper_in_branch(const float* in, float* out) {
  const int i = thread_index();
  float sum = 0;
  if (i % 2 == 0) sum += fetch(in, i);
  sum += fetch(in, i + 1024);
  if (i % 8 < 3) sum += fetch_twice(in, i + 2048);
  out[i] = sum + fetch_twice(in, i + 4096);
}

__device__ float sum_column(const float* from, int rows) {
  float sum = 0;
#pragma unroll 1
  for (int row = 0; row < rows; ++row) sum += fetch(from, row * 256);
  return sum;
}

__global__ void loop_in_helper(const float* in, float* out) {
  const int i = thread_index();
  out[i] = sum_column(in + i, i % 3) + sum_column(in + 2048 + i, i % 4);
}

__global__ void halo(const float* in, float* out, int n) {
  const int i = thread_index();
  if (i >= n) return;
  const float left = i > 0 ? in[i - 1] : 0;
  const float right = i + 1 < n ? in[i + 1] : 0;
  out[i] = left + in[i] + right;
}

__global__ void chunk_per_thread(const float* in, float* out, int chunk) {
  for (int k = 0; k < chunk; ++k) out[thread_index() * chunk + k] = in[thread_index() * chunk + k];
}

__global__ void long_stride_loop(const float* in, float* out, int n) {
#pragma unroll 1
  for (int i = thread_index(); i < n; i += gridDim.x * blockDim.x) out[i] = in[i];
}

__global__ void stride_loop(const float* in, float* out, int n) {
  for (int i = thread_index(); i < n; i += gridDim.x * blockDim.x) out[i] = in[i];
}

__global__ void multiply(const float* a, const float* b, float* c, int n) {
  const int column = blockIdx.x * blockDim.x + threadIdx.x;
  const int row = blockIdx.y * blockDim.y + threadIdx.y;
  if (row >= n || column >= n) return;
  float sum = 0;
  for (int k = 0; k < n; ++k) sum += a[row * n + k] * b[k * n + column];
  c[row * n + column] = sum;
}

__global__ void multiply_tiled(const float* a, const float* b, float* c, int n) {
  __shared__ float a_tile[16][16];
  __shared__ float b_tile[16][16];
  const int column = blockIdx.x * 16 + threadIdx.x;
  const int row = blockIdx.y * 16 + threadIdx.y;
  float sum = 0;
  for (int start = 0; start < n; start += 16) {
    a_tile[threadIdx.y][threadIdx.x] = a[row * n + start + threadIdx.x];
    b_tile[threadIdx.y][threadIdx.x] = b[(start + threadIdx.y) * n + column];
    __syncthreads();
    for (int k = 0; k < 16; ++k) sum += a_tile[threadIdx.y][k] * b_tile[k][threadIdx.x];
    __syncthreads();
  }
  c[row * n + column] = sum;
}

template <typename T>
__global__ void interleaved_tree(const T* in, T* out) {
  __shared__ T sums[256];
  sums[threadIdx.x] = in[thread_index()];
  __syncthreads();
  for (unsigned step = 1; step < blockDim.x; step *= 2) {
    const unsigned i = 2 * step * threadIdx.x;
    if (i < blockDim.x) sums[i] += sums[i + step];
    __syncthreads();
  }
  if (threadIdx.x == 0) out[blockIdx.x] = sums[0];
}

template <typename T>
__global__ void sequential_tree(const T* in, T* out) {
  __shared__ T sums[256];
  sums[threadIdx.x] = in[thread_index()];
  __syncthreads();
  for (unsigned half = blockDim.x / 2; half > 0; half /= 2) {
    if (threadIdx.x < half) sums[threadIdx.x] += sums[threadIdx.x + half];
    __syncthreads();
  }
  if (threadIdx.x == 0) out[blockIdx.x] = sums[0];
}

__global__ void half_warp_shuffle(const float* in, float* out) {
  float value = in[thread_index()];
  if (threadIdx.x % 32 < 16) value += __shfl_xor_sync(0xffff, value, 1);
  out[thread_index()] = value;
}

__global__ void atomic_sum(const float* in, float* out) { atomicAdd(out, in[thread_index()]); }

int main() {
  const Buffer in;
  const Buffer other;
  const Buffer out;
  odd_lanes<<<2, 96>>>(in.as(), out.as());
  early_return<<<2, 96>>>(in.as(), out.as(), 150);
  meet_after_branch<<<2, 96>>>(in.as(), out.as());
  short_circuit<<<2, 96>>>(in.as(), out.as());
  triangle<<<2, 96>>>(in.as(), out.as());
  taking_turns<<<2, 96>>>(in.as(), out.as(), 10);
  skipping_turns<<<2, 96>>>(in.as(), out.as(), 10);
  nested_loops<<<2, 96>>>(in.as(), out.as(), 5);
  leaving_early<<<2, 96>>>(in.as(), out.as(), 10);
  at_least_once<<<2, 96>>>(in.as(), out.as());
  helper_in_branch<<<2, 96>>>(in.as(), out.as());
  loop_in_helper<<<2, 96>>>(in.as(), out.as());
  halo<<<2, 96>>>(in.as(), out.as(), 170);
  chunk_per_thread<<<2, 96>>>(in.as(), out.as(), 6);
  long_stride_loop<<<1, 40>>>(in.as(), out.as(), 100003);
  for (const int n : {100, 500, 1000, 1024, 5003}) stride_loop<<<2, 64>>>(in.as(), out.as(), n);
  multiply<<<dim3(2, 2), dim3(16, 16)>>>(in.as(), other.as(), out.as(), 27);
  multiply_tiled<<<dim3(2, 2), dim3(16, 16)>>>(in.as(), other.as(), out.as(), 32);
  interleaved_tree<<<2, 256>>>(in.as(), out.as());
  interleaved_tree<<<2, 256>>>(in.as<double>(), out.as<double>());
  sequential_tree<<<2, 256>>>(in.as(), out.as());
  sequential_tree<<<2, 256>>>(in.as<double>(), out.as<double>());
  half_warp_shuffle<<<2, 96>>>(in.as(), out.as());
  atomic_sum<<<2, 96>>>(in.as(), out.as());
  return cudaDeviceSynchronize() != cudaSuccess;
}
