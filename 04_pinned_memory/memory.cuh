// Allocates and frees three vectors in pinned or in device memory.
#pragma once

#include <cstddef>

#include "../common/cuda_check.cuh"
#include "add.cuh"

inline Vectors allocate_pinned(std::size_t n) {
  Vectors pinned{nullptr, nullptr, nullptr, n};
  CUDA_CHECK(cudaMallocHost(&pinned.a, n * sizeof(float)));
  CUDA_CHECK(cudaMallocHost(&pinned.b, n * sizeof(float)));
  CUDA_CHECK(cudaMallocHost(&pinned.c, n * sizeof(float)));
  return pinned;
}

inline void free_pinned(Vectors pinned) {
  CUDA_CHECK(cudaFreeHost(pinned.a));
  CUDA_CHECK(cudaFreeHost(pinned.b));
  CUDA_CHECK(cudaFreeHost(pinned.c));
}

inline Vectors allocate_device(std::size_t n) {
  Vectors device{nullptr, nullptr, nullptr, n};
  CUDA_CHECK(cudaMalloc(&device.a, n * sizeof(float)));
  CUDA_CHECK(cudaMalloc(&device.b, n * sizeof(float)));
  CUDA_CHECK(cudaMalloc(&device.c, n * sizeof(float)));
  return device;
}

inline void free_device(Vectors device) {
  CUDA_CHECK(cudaFree(device.a));
  CUDA_CHECK(cudaFree(device.b));
  CUDA_CHECK(cudaFree(device.c));
}
