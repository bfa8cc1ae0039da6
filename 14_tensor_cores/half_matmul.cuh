// Launches the product's kernels.
#pragma once

#include <cstddef>
#include <cstdio>

#include "../common/capability.cuh"
#include "../common/cuda_check.cuh"
#include "hopper/launch.cuh"
#include "mma.cuh"
#include "pipeline.cuh"
#include "product.cuh"
#include "wmma.cuh"

enum class HalfMatmul { wmma, mma, swizzled, pipelined, wgmma };

// Sets c, for any size that a Product allows. c must not overlap a or b.
static void launch_half_matmul(HalfMatmul kernel, const Product& product) {
  const std::size_t c_bytes = sizeof(half) * product.m * product.n;
  if (c_bytes == 0) return;
  if (product.k == 0) {  // a sum of no products is 0
    CUDA_CHECK(cudaMemsetAsync(product.c, 0, c_bytes));
    return;
  }
  const unsigned blocks = BlockTiling(product).count();
  switch (kernel) {
    case HalfMatmul::wmma:
      matmul_wmma<<<blocks, block_threads>>>(product);
      break;
    case HalfMatmul::mma:
      matmul_mma<<<blocks, block_threads>>>(product);
      break;
    case HalfMatmul::swizzled:
      matmul_swizzled<<<blocks, block_threads>>>(product);
      break;
    case HalfMatmul::pipelined:
      allow_shared_memory(matmul_pipelined, pipeline_bytes);
      matmul_pipelined<<<blocks, block_threads, pipeline_bytes>>>(product);
      break;
    case HalfMatmul::wgmma:
      launch_hopper(product);
      break;
  }
  CUDA_CHECK(cudaGetLastError());
}

struct HalfMatmulRung {
  const char* name;
  HalfMatmul kernel;
  unsigned least_capability;
};

constexpr HalfMatmulRung half_matmul_ladder[] = {
    {"matmul_wmma", HalfMatmul::wmma, volta},
    {"matmul_mma", HalfMatmul::mma, ampere},
    {"matmul_swizzled", HalfMatmul::swizzled, ampere},
    {"matmul_pipelined", HalfMatmul::pipelined, ampere},
    {"matmul_hopper", HalfMatmul::wgmma, hopper}};

// Says why, if the rung has to be skipped.
static bool can_run(const HalfMatmulRung& rung) {
  if (rung.kernel != HalfMatmul::wgmma) return can_run(rung.name, rung.least_capability);
  if (has_hopper_kernel()) return true;
  std::printf("%s: skipped, as it needs a real H100 or H200, and a build for sm_90a\n", rung.name);
  return false;
}
