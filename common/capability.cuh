// Newer instructions need a newer card, and a program that was compiled for that card.
#pragma once

#include <cuda_runtime.h>

#include <cstdio>

#include "cuda_check.cuh"
#include "device.cuh"

// Compute capabilities without their point, so that 75 is 7.5.
constexpr unsigned any_card = 0;
constexpr unsigned volta = 70;
constexpr unsigned ampere = 80;
constexpr unsigned hopper = 90;

// For device code, which is compiled once for each kind of card.
#ifdef __CUDA_ARCH__
constexpr unsigned compiled_capability = __CUDA_ARCH__ / 10;
#else
constexpr unsigned compiled_capability = 0;
#endif

// For host code: the compiled_capability of the kernels that this card runs.
inline unsigned running_capability() {
  cudaFuncAttributes attributes{};
  CUDA_CHECK(cudaFuncGetAttributes(&attributes, probe_kernel<void>));
  return static_cast<unsigned>(attributes.ptxVersion);
}

// Says why, if the rung has to be skipped.
inline bool can_run(const char* rung, unsigned least_capability) {
  const unsigned present = running_capability();
  if (present >= least_capability) return true;
  std::printf("%s: skipped, as it needs compute capability %.1f, and this build is for %.1f\n",
              rung, least_capability / 10.0, present / 10.0);
  return false;
}

// A kernel gets more than 48 KiB of shared memory only if the host asks for it first.
template <typename Kernel>
void allow_shared_memory(Kernel* kernel, int bytes) {
  CUDA_CHECK(cudaFuncSetAttribute(kernel, cudaFuncAttributeMaxDynamicSharedMemorySize, bytes));
}
