// Hopper's tensor core instruction, wgmma. Four warps, a warpgroup, start one product together. It
// reads its factors straight from shared memory, and runs while the warps go on.
#pragma once

#include <cuda_fp16.h>

#include <cstdint>

#include "../../common/tensor_core.cuh"

constexpr unsigned group_warps = 4;
constexpr unsigned group_rows = group_warps * square_side;
constexpr unsigned group_columns = 256;

// A warp's share of the warpgroup's sums: one row of squares.
using StripSums = Accumulator[group_columns / square_side];

// Tells wgmma where a factor starts, within a SwizzledTile that is 64 halves wide. The tile must
// lie at a multiple of 1024 bytes, because the hardware swizzles by the bits of the address.
__device__ inline std::uint64_t descriptor_of(const half* start) {
  constexpr std::uint64_t unit = 16;  // bytes
  constexpr std::uint64_t eight_rows = 1024;
  constexpr std::uint64_t swizzle_128_bytes = 1;
  const std::uint64_t offset_in_block = shared_address(start) % (1 << 18);
  return offset_in_block / unit | eight_rows / unit << 32 | swizzle_128_bytes << 62;
}

// An asm statement has to name each register.
#define PAIR(i, j) "+f"(sums[i].pairs[j].x), "+f"(sums[i].pairs[j].y)
#define SQUARE(i) PAIR(i, 0), PAIR(i, 1), PAIR(i, 2), PAIR(i, 3)
#define FOUR_SQUARES(i) SQUARE(i), SQUARE((i) + 1), SQUARE((i) + 2), SQUARE((i) + 3)
#define ALL_SUMS FOUR_SQUARES(0), FOUR_SQUARES(4), FOUR_SQUARES(8), FOUR_SQUARES(12)

// Comes before a series of products, and orders it after all else that touched the sums.
__device__ inline void begin_products(StripSums& sums) {
  asm volatile("wgmma.fence.sync.aligned;" : ALL_SUMS::"memory");
}

// Starts to add the product of 64 rows of a and 256 rows of b, for 16 values of k.
__device__ inline void start_product(StripSums& sums, const half* a, const half* b) {
  asm volatile(
      "wgmma.mma_async.sync.aligned.m64n256k16.f32.f16.f16"
      " {%0, %1, %2, %3, %4, %5, %6, %7, %8, %9, %10, %11, %12, %13, %14, %15, %16, %17, %18,"
      " %19, %20, %21, %22, %23, %24, %25, %26, %27, %28, %29, %30, %31, %32, %33, %34, %35,"
      " %36, %37, %38, %39, %40, %41, %42, %43, %44, %45, %46, %47, %48, %49, %50, %51, %52,"
      " %53, %54, %55, %56, %57, %58, %59, %60, %61, %62, %63, %64, %65, %66, %67, %68, %69,"
      " %70, %71, %72, %73, %74, %75, %76, %77, %78, %79, %80, %81, %82, %83, %84, %85, %86,"
      " %87, %88, %89, %90, %91, %92, %93, %94, %95, %96, %97, %98, %99, %100, %101, %102,"
      " %103, %104, %105, %106, %107, %108, %109, %110, %111, %112, %113, %114, %115, %116,"
      " %117, %118, %119, %120, %121, %122, %123, %124, %125, %126, %127},"
      " %128, %129, 1, 1, 1, 0, 0;"  // keep the sums, negate no factor, and transpose none
      : ALL_SUMS
      : "l"(descriptor_of(a)), "l"(descriptor_of(b)));
}

__device__ inline void end_products() {
  asm volatile("wgmma.commit_group.sync.aligned;" ::: "memory");
}

// Waits for all but the latest `pending` series. Only then may their factors be overwritten.
template <unsigned pending>
__device__ void wait_for_products(StripSums& sums) {
  asm volatile("wgmma.wait_group.sync.aligned %128;" : ALL_SUMS : "n"(pending) : "memory");
}

#undef ALL_SUMS
#undef FOUR_SQUARES
#undef SQUARE
#undef PAIR
