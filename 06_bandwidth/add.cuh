// c = a + b three times over, each rung with more bytes on their way for less work.
#pragma once

#include <algorithm>
#include <cstddef>

#include "../common/cuda_check.cuh"
#include "../common/grid.cuh"
#include "../common/split.cuh"

// Rung 1: one element per thread.
template <typename T>
__global__ void add_single(const T* a, const T* b, T* c, std::size_t n) {
  const std::size_t i = std::size_t{blockIdx.x} * blockDim.x + threadIdx.x;
  if (i < n) c[i] = a[i] + b[i];
}

template <typename T>
void launch_add_single(const T* a, const T* b, T* c, std::size_t n, unsigned block_size) {
  if (n == 0) return;
  add_single<<<blocks_for(n, block_size), block_size>>>(a, b, c, n);
  CUDA_CHECK(cudaGetLastError());
}

// Rung 2: several elements per thread, all loaded before the first is stored.
constexpr unsigned batch_length = 4;

template <typename T>
__global__ void add_batched(const T* a, const T* b, T* c, std::size_t n) {
  const std::size_t first = std::size_t{blockIdx.x} * blockDim.x * batch_length + threadIdx.x;
  T from_a[batch_length] = {};
  T from_b[batch_length] = {};
#pragma unroll
  for (unsigned k = 0; k < batch_length; ++k) {
    const std::size_t i = first + k * blockDim.x;  // neighbouring threads stay neighbours
    if (i < n) {
      from_a[k] = a[i];
      from_b[k] = b[i];
    }
  }
#pragma unroll
  for (unsigned k = 0; k < batch_length; ++k) {
    const std::size_t i = first + k * blockDim.x;
    if (i < n) c[i] = from_a[k] + from_b[k];
  }
}

template <typename T>
void launch_add_batched(const T* a, const T* b, T* c, std::size_t n, unsigned block_size) {
  if (n == 0) return;
  add_batched<<<blocks_for(n, block_size * batch_length), block_size>>>(a, b, c, n);
  CUDA_CHECK(cudaGetLastError());
}

// Rung 3: 16 bytes per thread. alignas lets the compiler move a pack in one instruction.
constexpr std::size_t pack_bytes = 16;

template <typename T>
struct alignas(pack_bytes) Pack {
  static constexpr unsigned length = pack_bytes / sizeof(T);
  T element[length];
};

template <typename T>
__global__ void add_packed(const T* a, const T* b, T* c, Split split) {
  const std::size_t i = std::size_t{blockIdx.x} * blockDim.x + threadIdx.x;
  if (i < split.packs) {
    const Pack<T> from_a = reinterpret_cast<const Pack<T>*>(a + split.head)[i];
    const Pack<T> from_b = reinterpret_cast<const Pack<T>*>(b + split.head)[i];
    Pack<T> sum;
#pragma unroll
    for (unsigned k = 0; k < Pack<T>::length; ++k) {
      sum.element[k] = from_a.element[k] + from_b.element[k];
    }
    reinterpret_cast<Pack<T>*>(c + split.head)[i] = sum;
  }
  if (i < split.loose) {
    const std::size_t j = split.loose_index(i);
    c[j] = a[j] + b[j];
  }
}

template <typename T>
void launch_add_packed(const T* a, const T* b, T* c, std::size_t n, unsigned block_size) {
  if (n == 0) return;
  // One head can align all three vectors only if they are misaligned alike.
  const std::size_t offset = misalignment(c, pack_bytes);
  if (misalignment(a, pack_bytes) != offset || misalignment(b, pack_bytes) != offset) {
    launch_add_batched(a, b, c, n, block_size);
    return;
  }
  const Split split = split_into<Pack<T>>(c, n);
  const std::size_t threads = std::max(split.packs, split.loose);
  add_packed<<<blocks_for(threads, block_size), block_size>>>(a, b, c, split);
  CUDA_CHECK(cudaGetLastError());
}

template <typename T>
struct AddRung {
  const char* name;
  void (*launch)(const T* a, const T* b, T* c, std::size_t n, unsigned block_size);
  unsigned block_size;  // found by measuring
};

template <typename T>
constexpr AddRung<T> add_ladder[] = {{"add_single", launch_add_single<T>, 256},
                                     {"add_batched", launch_add_batched<T>, 256},
                                     {"add_packed", launch_add_packed<T>, 736}};
