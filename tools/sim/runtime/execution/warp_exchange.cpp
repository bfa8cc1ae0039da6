#include "execution/warp_exchange.hpp"

#include <algorithm>

#include "execution/tensor_core.hpp"

namespace cudasim {
namespace {

std::uint32_t reduce(Wait wait, std::uint32_t a, std::uint32_t b) {
  switch (wait) {
    case Wait::add:
      return a + b;
    case Wait::min:
      return std::min(a, b);
    case Wait::max:
      return std::max(a, b);
    case Wait::bit_and:
      return a & b;
    case Wait::bit_or:
      return a | b;
    default:
      return a ^ b;
  }
}

Lanes lanes_with(const Block& block, unsigned warp, Lanes present, std::uint32_t value) {
  Lanes lanes = 0;
  for_each_thread(warp, present, [&](unsigned thread) {
    lanes |= block.value[thread] == value ? lane_bit(thread) : 0;
  });
  return lanes;
}

// For the operations that give all lanes one result.
std::uint32_t common_result(const Block& block, Wait wait, unsigned warp, Lanes present) {
  if (wait == Wait::ballot) return present & ~lanes_with(block, warp, present, 0);
  std::uint32_t total = block.value[lowest_thread(warp, present)];
  for_each_thread(warp, present & (present - 1),
                  [&](unsigned thread) { total = reduce(wait, total, block.value[thread]); });
  return total;
}

}  // namespace

void exchange(Block& block, Wait wait, unsigned warp, Lanes present) {
  if (wait == Wait::shuffle) {
    // An absent lane gives 0, as correct reductions read one and then ignore what they got.
    for_each_thread(warp, present, [&](unsigned thread) {
      const unsigned source = warp * limits::warp_size + block.source[thread];
      block.result[thread] = (present & lane_bit(source)) != 0 ? block.value[source] : 0;
    });
  } else if (wait == Wait::matrix_rows) {
    share_out_rows(block, warp, present);
  } else if (wait == Wait::matrix_product) {
    multiply_matrices(block, warp, present);
  } else if (wait == Wait::match) {
    for_each_thread(warp, present, [&](unsigned thread) {
      block.result[thread] = lanes_with(block, warp, present, block.value[thread]);
    });
  } else if (wait != Wait::in_step) {
    const std::uint32_t result = common_result(block, wait, warp, present);
    for_each_thread(warp, present, [&](unsigned thread) { block.result[thread] = result; });
  }
}

void exchange_in_whole_warps(Block& block, Wait wait, unsigned first, unsigned end) {
  for (std::size_t lane_0 = first; lane_0 < end; lane_0 += limits::warp_size) {
    if (wait != Wait::shuffle) {
      exchange(block, wait, lane_0 / limits::warp_size, ~Lanes{0});
      continue;
    }
    const std::uint32_t* values = &block.value[lane_0];
#pragma GCC unroll 32
    for (std::size_t lane = 0; lane < limits::warp_size; ++lane)
      block.result[lane_0 + lane] = values[block.source[lane_0 + lane]];
  }
}

}  // namespace cudasim
