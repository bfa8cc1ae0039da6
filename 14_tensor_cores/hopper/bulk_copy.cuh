// Hopper's tensor memory accelerator (TMA) copies a whole tile on one thread's order. It swizzles
// as SwizzledTile does, reads zeros past a matrix's edges, and writes nothing there.
#pragma once

#include <cuda.h>
#include <cuda_fp16.h>

#include "../../common/cuda_check.cuh"
#include "../../common/tensor_core.cuh"
#include "../product.cuh"
#include "barrier.cuh"

// Asking the runtime for the driver's function spares us linking with the driver, without which
// the program could not even start on a machine that has none.
inline auto find_tensor_map_encoder() {
  constexpr unsigned cuda_12 = 12000;
  void* function = nullptr;
  CUDA_CHECK(cudaGetDriverEntryPointByVersion("cuTensorMapEncodeTiled", &function, cuda_12,
                                              cudaEnableDefault, nullptr));
  return reinterpret_cast<decltype(&cuTensorMapEncodeTiled)>(function);
}

// Describes a matrix to the TMA, and the size of the tiles in which it is to be copied.
inline CUtensorMap tensor_map(const half* matrix, unsigned rows, unsigned columns,
                              unsigned tile_rows, unsigned tile_columns) {
  static const auto encode = find_tensor_map_encoder();
  const cuuint64_t sides[] = {columns, rows};
  const cuuint64_t row_bytes[] = {columns * sizeof(half)};
  const cuuint32_t tile_sides[] = {tile_columns, tile_rows};
  const cuuint32_t every_element[] = {1, 1};
  CUtensorMap map{};
  const auto status =
      encode(&map, CU_TENSOR_MAP_DATA_TYPE_FLOAT16, 2, const_cast<half*>(matrix), sides, row_bytes,
             tile_sides, every_element, CU_TENSOR_MAP_INTERLEAVE_NONE, CU_TENSOR_MAP_SWIZZLE_128B,
             CU_TENSOR_MAP_L2_PROMOTION_L2_256B, CU_TENSOR_MAP_FLOAT_OOB_FILL_NONE);
  CUDA_CHECK(
      static_cast<cudaError_t>(status));  // the driver numbers its errors as the runtime does
  return map;
}

// Starts to load a tile. Its bytes are counted at the barrier as they come.
__device__ inline void start_load(half* tile, const CUtensorMap& map, Corner corner,
                                  PhaseBarrier& barrier) {
  asm volatile(
      "cp.async.bulk.tensor.2d.shared::cluster.global.mbarrier::complete_tx::bytes"
      " [%0], [%1, {%2, %3}], [%4];" ::"r"(shared_address(tile)),
      "l"(&map), "r"(corner.column), "r"(corner.row), "r"(barrier.address())
      : "memory");
}

// The same, but each of the cluster's blocks gets the tile, and counts it at its own barrier.
template <unsigned blocks>
__device__ void start_multicast(half* tile, const CUtensorMap& map, Corner corner,
                                PhaseBarrier& barrier) {
  constexpr unsigned short all_blocks = (1 << blocks) - 1;
  asm volatile(
      "cp.async.bulk.tensor.2d.shared::cluster.global.mbarrier::complete_tx::bytes"
      ".multicast::cluster [%0], [%1, {%2, %3}], [%4], %5;" ::"r"(shared_address(tile)),
      "l"(&map), "r"(corner.column), "r"(corner.row), "r"(barrier.address()), "h"(all_blocks)
      : "memory");
}

// The TMA sees what a thread has written to shared memory only after this fence.
__device__ inline void fence_for_bulk_copies() {
  asm volatile("fence.proxy.async.shared::cta;" ::: "memory");
}

__device__ inline void start_store(const half* tile, const CUtensorMap& map, Corner corner) {
  asm volatile(
      "cp.async.bulk.tensor.2d.global.shared::cta.bulk_group [%1, {%2, %3}], [%0];"
      "cp.async.bulk.commit_group;" ::"r"(shared_address(tile)),
      "l"(&map), "r"(corner.column), "r"(corner.row)
      : "memory");
}

// Waits until all but the latest `pending` of this thread's stores have read their tiles.
template <unsigned pending>
__device__ void wait_for_stores() {
  asm volatile("cp.async.bulk.wait_group.read %0;" ::"n"(pending) : "memory");
}
