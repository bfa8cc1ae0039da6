#include <algorithm>

#include "grid.cuh"
#include "half_product.cuh"
#include "half_tiles.cuh"
#include LAB_ANSWER

namespace check {

constexpr unsigned side = 32;  // of a block's tile, which is a square for each of four warps
constexpr unsigned threads = 4 * warp_size;
constexpr unsigned k = 32;

__global__ void layer_kernel(const half* a, const half* b, const float* bias, half* y, unsigned m,
                             unsigned n) {
  __shared__ PlainTile<side, k> a_tile;
  __shared__ PlainTile<side, k> b_tile;
  copy_tile<threads>(a_tile, HalfMatrix{a, k, m, k}.from(blockIdx.y * side, 0));
  copy_tile<threads>(b_tile, HalfMatrix{b, k, n, k}.from(blockIdx.x * side, 0));
  __syncthreads();
  const unsigned row = threadIdx.x / warp_size / 2 * square_side;
  const unsigned column = threadIdx.x / warp_size % 2 * square_side;
  Accumulator sums = {};
  for (unsigned i = 0; i < k; i += square_side) {
    multiply_add(sums, load_a(a_tile, row, i), load_b(b_tile, column, i));
  }
  const unsigned top = blockIdx.y * side + row;
  const unsigned left = blockIdx.x * side + column;
  if (top < m && left < n) finish_square(sums, top, left, bias, y, m, n);
}

// The first column of both factors is `lead`, and the bias takes its square away again.
void try_shape(unsigned m, unsigned n, float lead = 0) {
  harness::Trial trial("m = %u, n = %u%s", m, n, lead > 0 ? ", sums near 65,536" : "");
  const auto factor = [&](unsigned rows) {
    std::vector<half> values = harness::exact_halves(rows * k);
    for (unsigned row = 0; row < rows; ++row) values[row * k] = __float2half(lead);
    return values;
  };
  std::vector<float> biases = harness::exact_fractions(n);
  for (float& value : biases) value = 3 * value - lead * lead;
  const auto a = trial.input("a", factor(m));
  const auto b = trial.input("b", factor(n));
  const auto bias = trial.input("bias", biases);
  const auto y = trial.output<half>("y", m * n, harness::Layout().columns(n));

  const dim3 grid(blocks_for(n, side), blocks_for(m, side));
  trial.run(
      [&] { layer_kernel<<<grid, threads>>>(a.data(), b.data(), bias.data(), y.data(), m, n); });

  std::vector<float> expected = harness::row_products(a.initial(), b.initial(), m, n, k);
  for (unsigned i = 0; i < m * n; ++i) expected[i] = std::max(expected[i] + bias[i % n], 0.0F);
  trial.expect_equal(y, to_halves(expected));
  trial.expect_at_most("store_requests", 4.0 * ceil_div(m, square_side) * ceil_div(n, square_side));
}

}  // namespace check

CHECK_CASE("whole squares") {
  check::try_shape(16, 16);
  check::try_shape(32, 48);
  check::try_shape(48, 32, 256);
}

CHECK_CASE("squares past the edges") {
  check::try_shape(3, 18);
  check::try_shape(25, 6);
  check::try_shape(37, 74);
}
