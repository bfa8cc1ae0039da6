// Mistakes made on purpose, one for each way in which CUDA reports an error.
#pragma once

#include <cstddef>
#include <cstdio>
#include <string>

#include "../common/cuda_check.cuh"
#include "../common/exit_status.hpp"

__global__ void store_one(int* target) { *target = 1; }

// An ordinary call returns its own error.
inline void fail_in_call() {
  constexpr std::size_t petabyte = std::size_t{1} << 50;
  void* memory = nullptr;
  CUDA_CHECK(cudaMalloc(&memory, petabyte));
}

// A launch returns nothing. If it is refused, only cudaGetLastError tells.
inline void fail_at_launch() {
  store_one<<<1, 2000>>>(nullptr);
  CUDA_CHECK(cudaDeviceSynchronize());  // passes: nothing is running
  CUDA_CHECK(cudaGetLastError());
}

// A kernel that starts and then goes wrong is reported by a later call that waits for it.
inline void fail_in_kernel() {
  store_one<<<1, 1>>>(nullptr);
  CUDA_CHECK(cudaGetLastError());  // passes: the launch itself was fine
  CUDA_CHECK(cudaDeviceSynchronize());
}

// After that the error is sticky: it cannot be cleared, and innocent calls fail with it.
inline void fail_ever_after() {
  store_one<<<1, 1>>>(nullptr);
  std::printf("waiting gives %s\n", cudaGetErrorName(cudaDeviceSynchronize()));
  std::printf("clearing gives %s\n", cudaGetErrorName(cudaGetLastError()));
  int* innocent = nullptr;
  CUDA_CHECK(cudaMalloc(&innocent, sizeof(int)));
}

inline void provoke(const std::string& kind) {
  if (kind == "call") {
    fail_in_call();
  } else if (kind == "launch") {
    fail_at_launch();
  } else if (kind == "kernel") {
    fail_in_kernel();
  } else if (kind == "sticky") {
    fail_ever_after();
  } else {
    cannot_run("--fail must be call, launch, kernel or sticky, not '" + kind + "'");
  }
}
