#include "softmax_reference.cuh"
#include "warp.cuh"
#include LAB_ANSWER

namespace check {

__global__ void merge_two(State a, State b, float* result) {
  const State both = merge(a, b);
  result[0] = both.largest;
  result[1] = both.sum;
}

// A warp for each row.
__global__ void reduce_rows(const float* x, unsigned columns, float* largest, float* sums) {
  State mine{-INFINITY, 0};
  for (unsigned i = threadIdx.x; i < columns; i += warp_size) {
    mine = merge(mine, State{x[blockIdx.x * columns + i], 1});
  }
  for (unsigned distance = warp_size / 2; distance > 0; distance /= 2) {
    mine = merge(mine, State{__shfl_xor_sync(all_lanes, mine.largest, distance),
                             __shfl_xor_sync(all_lanes, mine.sum, distance)});
  }
  if (threadIdx.x != 0) return;
  largest[blockIdx.x] = mine.largest;
  sums[blockIdx.x] = mine.sum;
}

void try_in_order(State a, State b, State expected) {
  harness::Trial trial("a = {%g, %g}, b = {%g, %g}", a.largest, a.sum, b.largest, b.sum);
  const auto result = trial.output<float>("result", 2);

  trial.run([&] { merge_two<<<1, 1>>>(a, b, result.data()); });

  const std::vector<float> found = result.read();
  trial.expect_near("largest", found[0], expected.largest, 0);
  trial.expect_near("sum", found[1], expected.sum, 1e-4);
}

void try_pair(State one, State other, State expected) {
  try_in_order(one, other, expected);
  try_in_order(other, one, expected);
}

void try_rows(unsigned rows, unsigned columns, float low, float high) {
  harness::Trial trial("%u rows of %u values from %g to %g", rows, columns, low, high);
  const auto x = trial.input("x", trial.random_values(rows * columns, low, high));
  const auto largest = trial.output<float>("largest", rows);
  const auto sums = trial.output<float>("sums", rows);

  trial.run(
      [&] { reduce_rows<<<rows, warp_size>>>(x.data(), columns, largest.data(), sums.data()); });

  std::vector<double> true_largest;
  std::vector<double> true_sums;
  for (unsigned row = 0; row < rows; ++row) {
    const std::vector<double> values = harness::row_of(x.initial(), row, columns);
    true_largest.push_back(harness::largest_of(values));
    true_sums.push_back(std::exp(harness::log_sum_exp(values) - true_largest.back()));
  }
  trial.expect_equal(largest, true_largest);
  trial.expect_near(sums, true_sums, 1e-4);
}

}  // namespace check

CHECK_CASE("small values") {
  check::try_pair({0, 2}, {1, 1}, {1, 1.735759F});
  check::try_pair({-3, 2}, {-3, 5}, {-3, 7});
  check::try_rows(5, 257, -3, 3);
}

CHECK_CASE("large values, and values far apart") {
  check::try_pair({999, 2}, {1000, 1}, {1000, 1.735759F});
  check::try_pair({-1000, 3}, {1000, 2}, {1000, 2});
  check::try_rows(5, 257, -1000, -990);
}

CHECK_CASE("empty sets") {
  const State empty{-INFINITY, 0};
  check::try_pair(empty, {-500, 3}, {-500, 3});
  check::try_pair(empty, empty, empty);
  check::try_rows(9, 3, -3, 3);
}
