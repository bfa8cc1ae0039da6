// Rung 4: the tiles of the next two steps are on their way while this step is multiplied.
#pragma once

#include <cuda_pipeline_primitives.h>

#include "../common/half_tiles.cuh"
#include "mma.cuh"
#include "product.cuh"

using SwizzledFactors = Factors<SwizzledTile<block_side, step_depth>>;
constexpr unsigned pipeline_depth = 3;
constexpr int pipeline_bytes = pipeline_depth * sizeof(SwizzledFactors);

static __global__ void __launch_bounds__(block_threads, 2) matmul_pipelined(Product product) {
  extern __shared__ SwizzledFactors ring[];
  const Corner corner = BlockTiling(product).corner_of(blockIdx.x);
  const HalfMatrix a = product.a_from(corner.row);
  const HalfMatrix b = product.b_from(corner.column);
  const auto steps = static_cast<unsigned>(ceil_div(product.k, step_depth));
  const auto start_copying = [&](unsigned step) {
    if (step < steps) {
      SwizzledFactors& tiles = ring[step % pipeline_depth];
      start_copying_tile<block_threads>(tiles.a, a.from(0, step * step_depth));
      start_copying_tile<block_threads>(tiles.b, b.from(0, step * step_depth));
    }
    __pipeline_commit();  // an empty group too, so that the count of groups stays right
  };
  WarpSums sums = {};
  Fragments in_hand = {};  // zeros, which add nothing

  for (unsigned step = 0; step < pipeline_depth - 1; ++step) start_copying(step);
  for (unsigned step = 0; step < steps; ++step) {
    __pipeline_wait_prior(pipeline_depth - 2);  // my chunks of this step have arrived
    __syncthreads();  // so have everyone's, and nobody still reads the last step's
#pragma unroll
    for (unsigned k = 0; k < step_depth; k += square_side) {
      const Fragments next = read_fragments(ring[step % pipeline_depth], k);
      add_products(sums, in_hand);
      if (k == 0) start_copying(step + pipeline_depth - 1);
      in_hand = next;
    }
  }
  add_products(sums, in_hand);
  store_sums(product, corner, sums);
}
