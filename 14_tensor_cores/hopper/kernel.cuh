// Rung 5: one warp orders the copies, and eight others do nothing but multiply.
#pragma once

#include "../../common/half_tiles.cuh"
#include "../product.cuh"
#include "barrier.cuh"
#include "bulk_copy.cuh"
#include "wgmma.cuh"

// No other card has wgmma, so nvcc offers it only in code that is for Hopper alone: sm_90a.
#ifdef __CUDA_ARCH_FEAT_SM90_ALL
constexpr bool compiled_for_hopper = true;
#else
constexpr bool compiled_for_hopper = false;
#endif

constexpr unsigned consumer_warps = 2 * group_warps;
constexpr unsigned hopper_threads = (consumer_warps + 1) * warp_size;
constexpr unsigned hopper_rows = consumer_warps * square_side;

// The blocks of a cluster have tiles one above the other, and so need the same rows of b.
constexpr unsigned cluster_blocks = 2;
constexpr unsigned b_rows_each = group_columns / cluster_blocks;
using ClusterTiling = Tiling<cluster_blocks * hopper_rows, group_columns>;

constexpr unsigned slots = 4;
constexpr unsigned outboxes = 2;
using Outbox = SwizzledTile<square_side, 64>;

struct Slot {
  SwizzledTile<hopper_rows, step_depth> a;
  SwizzledTile<group_columns, step_depth> b;
};

struct alignas(1024) HopperShared {
  Slot ring[slots];
  Outbox outbox[consumer_warps][outboxes];
  PhaseBarrier filled[slots];
  PhaseBarrier emptied[slots];
};

struct TensorMaps {
  CUtensorMap a;
  CUtensorMap b;
  CUtensorMap c;
};

// The grid is only as large as the card, and each block stays to do one tile after another.
template <typename Work>
__device__ void for_my_tiles(const Product& product, Work work) {
  const ClusterTiling tiling(product);
  const unsigned clusters = gridDim.x / cluster_blocks;
  for (unsigned tile = blockIdx.x / cluster_blocks; tile < tiling.count(); tile += clusters) {
    const Corner corner = tiling.corner_of(tile);
    work(Corner{corner.row + blockIdx.x % cluster_blocks * hopper_rows, corner.column});
  }
}

// One thread runs this. It is a few steps ahead of the consumers, also from one tile to the next.
__device__ inline void produce(const Product& product, const TensorMaps& maps,
                               HopperShared& shared) {
  const unsigned my_b_row = blockIdx.x % cluster_blocks * b_rows_each;
  unsigned step = 0;
  for_my_tiles(product, [&](Corner corner) {
    for (unsigned first = 0; first < product.k; first += step_depth, ++step) {
      const unsigned slot = step % slots;
      if (step >= slots) shared.emptied[slot].wait_for(step / slots - 1);
      shared.filled[slot].arrive_and_expect(sizeof(Slot));
      start_load(shared.ring[slot].a.at(0, 0), maps.a, {corner.row, first}, shared.filled[slot]);
      start_multicast<cluster_blocks>(shared.ring[slot].b.at(my_b_row, 0), maps.b,
                                      {corner.column + my_b_row, first}, shared.filled[slot]);
    }
  });
}

// A warp rounds its sums into an outbox, and the TMA takes them from there while it goes on.
__device__ inline void store_strip(const StripSums& sums, const CUtensorMap& c, Corner corner,
                                   Outbox (&my_outboxes)[outboxes]) {
  const bool is_leader = threadIdx.x % warp_size == 0;
#pragma unroll
  for (unsigned left = 0; left < group_columns; left += Outbox::columns) {
    Outbox& outbox = my_outboxes[left / Outbox::columns % outboxes];
    if (is_leader) wait_for_stores<outboxes - 1>();
    __syncwarp();
#pragma unroll
    for (unsigned column = 0; column < Outbox::columns; column += square_side) {
#pragma unroll
      for (unsigned pair = 0; pair < 4; ++pair) {
        *reinterpret_cast<half2*>(outbox.at(row_of_pair(pair), column + column_of_pair(pair))) =
            __float22half2_rn(sums[(left + column) / square_side].pairs[pair]);
      }
    }
    fence_for_bulk_copies();
    __syncwarp();
    if (is_leader) start_store(outbox.at(0, 0), c, {corner.row, corner.column + left});
  }
}

__device__ inline void consume(const Product& product, const TensorMaps& maps,
                               HopperShared& shared) {
  const unsigned warp = threadIdx.x / warp_size;
  const unsigned lane = threadIdx.x % warp_size;
  const unsigned my_a_row = warp / group_warps * group_rows;
  const auto release_slot_of = [&](unsigned step) {  // to both producers, since both write to it
    if (lane < cluster_blocks) shared.emptied[step % slots].arrive_in(lane);
  };
  unsigned step = 0;
  for_my_tiles(product, [&](Corner corner) {
    StripSums sums = {};
    for (unsigned first = 0; first < product.k; first += step_depth, ++step) {
      const unsigned slot = step % slots;
      shared.filled[slot].wait_for(step / slots);
      begin_products(sums);
#pragma unroll
      for (unsigned k = 0; k < step_depth; k += square_side) {
        start_product(sums, shared.ring[slot].a.at(my_a_row, k), shared.ring[slot].b.at(0, k));
      }
      end_products();
      wait_for_products<1>(sums);  // for the last step's, so that the tensor cores never run dry
      if (first > 0) release_slot_of(step - 1);
    }
    wait_for_products<0>(sums);
    release_slot_of(step - 1);
    store_strip(sums, maps.c, {corner.row + warp * square_side, corner.column},
                shared.outbox[warp]);
  });
  wait_for_stores<0>();
}

static __global__ void __launch_bounds__(hopper_threads, 1)
    matmul_hopper([[maybe_unused]] Product product,
                  [[maybe_unused]] const __grid_constant__ TensorMaps maps) {
  if constexpr (compiled_for_hopper) {
    extern __shared__ HopperShared block_memory[];
    HopperShared& shared = block_memory[0];
    if (threadIdx.x < slots) {
      shared.filled[threadIdx.x].set_up(1);
      shared.emptied[threadIdx.x].set_up(cluster_blocks * consumer_warps);
      fence_for_bulk_copies();
    }
    sync_cluster();
    if (threadIdx.x / warp_size < consumer_warps) {
      consume(product, maps, shared);
    } else if (threadIdx.x % warp_size == 0) {
      produce(product, maps, shared);
    }
    sync_cluster();  // the other block may still arrive at this one's barriers
  }
}
