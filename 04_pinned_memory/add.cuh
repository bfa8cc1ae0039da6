// Three ways to add vectors that start and end in host memory.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>

#include "../common/cuda_check.cuh"
#include "../common/grid.cuh"

// The three vectors of c = a + b, all in the same kind of memory.
struct Vectors {
  float* a;
  float* b;
  float* c;
  std::size_t n;
};

inline Vectors slice(Vectors whole, std::size_t first, std::size_t n) {
  return {whole.a + first, whole.b + first, whole.c + first, n};
}

inline void add_on_cpu(Vectors host) {
  for (std::size_t i = 0; i < host.n; ++i) host.c[i] = host.a[i] + host.b[i];
}

__global__ void add(const float* a, const float* b, float* c, std::size_t n) {
  const std::size_t i = std::size_t{blockIdx.x} * blockDim.x + threadIdx.x;
  if (i < n) c[i] = a[i] + b[i];
}

// Queues the kernel and returns at once. The null stream is the default one.
inline void launch_add(Vectors device, unsigned block_size, cudaStream_t stream = nullptr) {
  if (device.n == 0) return;
  const unsigned blocks = blocks_for(device.n, block_size);
  add<<<blocks, block_size, 0, stream>>>(device.a, device.b, device.c, device.n);
  CUDA_CHECK(cudaGetLastError());
}

// Each step waits for the one before. `host` may be pageable or pinned.
inline void add_in_steps(Vectors host, Vectors device, unsigned block_size) {
  const std::size_t bytes = host.n * sizeof(float);
  CUDA_CHECK(cudaMemcpy(device.a, host.a, bytes, cudaMemcpyHostToDevice));
  CUDA_CHECK(cudaMemcpy(device.b, host.b, bytes, cudaMemcpyHostToDevice));
  launch_add(device, block_size);
  CUDA_CHECK(cudaMemcpy(host.c, device.c, bytes, cudaMemcpyDeviceToHost));
}

// The same four steps, put in a stream's queue. None need have happened when this returns.
inline void queue_add(Vectors host, Vectors device, unsigned block_size, cudaStream_t stream) {
  const std::size_t bytes = host.n * sizeof(float);
  CUDA_CHECK(cudaMemcpyAsync(device.a, host.a, bytes, cudaMemcpyHostToDevice, stream));
  CUDA_CHECK(cudaMemcpyAsync(device.b, host.b, bytes, cudaMemcpyHostToDevice, stream));
  launch_add(device, block_size, stream);
  CUDA_CHECK(cudaMemcpyAsync(host.c, device.c, bytes, cudaMemcpyDeviceToHost, stream));
}

// One chunk's result travels down while the next chunk travels up. `host` must be pinned.
inline void add_overlapped(Vectors host, Vectors device, unsigned block_size) {
  constexpr std::size_t chunks = 4;
  std::array<cudaStream_t, 2> streams{};
  for (cudaStream_t& stream : streams) CUDA_CHECK(cudaStreamCreate(&stream));

  const std::size_t chunk_length = ceil_div(host.n, chunks);
  for (std::size_t chunk = 0; chunk * chunk_length < host.n; ++chunk) {
    const std::size_t first = chunk * chunk_length;
    const std::size_t n = std::min(chunk_length, host.n - first);  // the last may be short
    cudaStream_t stream = streams[chunk % streams.size()];
    queue_add(slice(host, first, n), slice(device, first, n), block_size, stream);
  }

  for (cudaStream_t stream : streams) CUDA_CHECK(cudaStreamSynchronize(stream));
  for (cudaStream_t stream : streams) CUDA_CHECK(cudaStreamDestroy(stream));
}

// No copies and no device memory: the kernel reaches into `host`, which must be pinned.
inline void add_mapped(Vectors host, unsigned block_size) {
  launch_add(host, block_size);
  CUDA_CHECK(cudaDeviceSynchronize());
}
