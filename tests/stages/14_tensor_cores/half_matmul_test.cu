#include <array>
#include <set>
#include <vector>

#include "../../../14_tensor_cores/formats.cuh"
#include "../../../14_tensor_cores/half_matmul.cuh"
#include "../../../14_tensor_cores/test_product.cuh"
#include "../../../common/compare.hpp"
#include "../../../common/rounding.hpp"
#include "../support/gpu.cuh"
#include "../support/guarded.cuh"

namespace {

using Sides = std::array<unsigned, 3>;

void check_every_rung(Sides sides) {
  const auto [m, n, k] = sides;
  RandomData random;
  TestProduct test(m, n, k, [&](std::size_t count) { return whole_numbers(random, count); });
  const std::vector<float> expected = to_floats(to_halves(test.expected()));
  for (const HalfMatmulRung& rung : half_matmul_ladder) {
    if (!can_run(rung)) continue;
    CAPTURE(rung.name, sides);
    GuardedOutput<half> c(expected.size());
    Product product = test.on_gpu();
    product.c = c.data();
    launch_half_matmul(rung.kernel, product);
    REQUIRE(cudaDeviceSynchronize() == cudaSuccess);
    REQUIRE(c.guards_intact());
    REQUIRE_FALSE(
        first_mismatch(to_floats(c.values()).data(), expected.data(), expected.size(), {0, 0}));
  }
}

__global__ void list_corners(Product product, Corner* corners) {
  corners[blockIdx.x] = BlockTiling(product).corner_of(blockIdx.x);
}

}  // namespace

TEST_CASE("every rung is exact on whole and ragged tiles") {
  SKIP_WITHOUT_GPU();
  const std::vector<Sides> shapes{{1, 1, 1}, {128, 128, 64}, {129, 9, 7}, {3, 135, 65}};
  for (const Sides sides : shapes) check_every_rung(sides);
}

TEST_CASE("every rung is exact when its ring of tiles goes round") {
  SKIP_WITHOUT_GPU();
  check_every_rung({5, 8, 328});
}

TEST_CASE("a product with a side of 0 is empty, or all zeros") {
  SKIP_WITHOUT_GPU();
  const std::vector<Sides> shapes{{0, 5, 7}, {5, 0, 7}, {5, 7, 0}};
  for (const Sides sides : shapes) check_every_rung(sides);
}

TEST_CASE("the sums are floats, and so go on past 2048 by ones") {
  SKIP_WITHOUT_GPU();
  // After 2048, each 16 values of k add 1, which a sum in half would lose every time.
  std::vector<float> row(80, 0);
  row[0] = 2048;
  std::fill(row.begin() + 16, row.end(), 0.0625f);
  const DeviceBuffer<half> a = to_device(to_halves(row));
  const DeviceBuffer<half> b = to_device(to_halves(std::vector<float>(8 * row.size(), 1)));
  for (const HalfMatmulRung& rung : half_matmul_ladder) {
    if (!can_run(rung)) continue;
    CAPTURE(rung.name);
    DeviceBuffer<half> c(8);
    launch_half_matmul(rung.kernel, {a.data(), b.data(), c.data(), 1, 8, 80});
    CHECK(to_floats(to_host(c)) == std::vector<float>(8, 2052));
  }
}

TEST_CASE("the tiles' numbers cover the product once, also in a last band that is short") {
  SKIP_WITHOUT_GPU();
  const Product product{nullptr, nullptr, nullptr, 35 * block_side - 1, 3 * block_side, 8};
  DeviceBuffer<Corner> corners(BlockTiling(product).count());
  list_corners<<<corners.size(), 1>>>(product, corners.data());
  std::set<std::pair<unsigned, unsigned>> seen;
  for (const Corner corner : to_host(corners)) {
    CHECK((corner.row < product.m && corner.column < product.n));
    seen.emplace(corner.row / block_side, corner.column / block_side);
  }
  CHECK(seen.size() == 35 * 3);
}

TEST_CASE("the test's product is the plain loop's, past the rows that repeat") {
  SKIP_WITHOUT_GPU();
  RandomData random;
  TestProduct test(70, 75, 5, [&](std::size_t count) { return whole_numbers(random, count); });
  const Product product = test.on_gpu();
  const auto download = [&](const half* matrix, unsigned rows) {
    std::vector<half> host(rows * product.k);
    CUDA_CHECK(cudaMemcpy(host.data(), matrix, host.size() * sizeof(half), cudaMemcpyDefault));
    return to_floats(host);
  };
  const std::vector<float> a = download(product.a, product.m);
  const std::vector<float> b = download(product.b, product.n);
  std::vector<float> c(product.m * product.n);
  for (std::size_t i = 0; i < c.size(); ++i) {
    for (unsigned k = 0; k < product.k; ++k) {
      c[i] += a[i / product.n * product.k + k] * b[i % product.n * product.k + k];
    }
  }
  CHECK(test.expected() == c);
}

TEST_CASE("a sum of ones stops at 2048 in half, and at 256 in bfloat16") {
  CHECK(experiment_in<half>(ones_to_add).count == 2048);
  CHECK(experiment_in<nv_bfloat16>(ones_to_add).count == 256);
  CHECK(experiment_in<float>(ones_to_add).count == ones_to_add);
}
