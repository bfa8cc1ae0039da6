#include <algorithm>
#include <cmath>

#include "../../../08_reduction/accuracy.cuh"
#include "../../../08_reduction/sum.cuh"
#include "../support/gpu.cuh"
#include "../support/guarded.cuh"
#include "../support/lengths.hpp"

namespace {

// The input lies between NaNs, so that reading beside it spoils the sum.
float sum_on_gpu(Sum kernel, const std::vector<float>& values, unsigned block_size,
                 std::size_t shift = 0) {
  GuardedOutput<float> data(values.size(), shift);
  CUDA_CHECK(cudaMemcpy(data.data(), values.data(), values.size() * sizeof(float),
                        cudaMemcpyHostToDevice));
  GuardedOutput<float> total(1);
  launch_sum(kernel, data.data(), values.size(), total.data(), block_size);
  REQUIRE(cudaDeviceSynchronize() == cudaSuccess);
  REQUIRE(total.guards_intact());
  return total.values()[0];
}

void check_exact(const SumRung& rung, std::size_t n, unsigned block_size, std::size_t shift = 0) {
  CAPTURE(rung.name, n, block_size, shift);
  RandomData random;
  const std::vector<float> values = whole_numbers(random, n);
  REQUIRE(sum_on_gpu(rung.kernel, values, block_size, shift) == sum_on_cpu(values));
}

}  // namespace

TEST_CASE("every rung sums whole numbers exactly at every length and block size") {
  SKIP_WITHOUT_GPU();
  for (const SumRung& rung : sum_ladder) {
    for (const unsigned block_size : {32, 64, 256, 1024}) {
      for (const std::size_t n : awkward_lengths()) check_exact(rung, n, block_size);
    }
  }
}

TEST_CASE("the wide sum is right at every alignment") {
  SKIP_WITHOUT_GPU();
  for (const std::size_t shift : {1, 2, 3, 4, 63}) {
    for (const std::size_t n : {1, 3, 4, 5, 62, 63, 64, 66, 67, 575, 1009}) {
      check_exact({"sum_wide", Sum::wide}, n, 32, shift);
    }
  }
}

TEST_CASE("the wide kernel is right on a grid that must go round several times") {
  SKIP_WITHOUT_GPU();
  RandomData random;
  const std::vector<float> values = whole_numbers(random, 4099);
  const DeviceBuffer<float> data = to_device(values);
  DeviceBuffer<float> total = to_device(std::vector<float>{0});
  sum_wide<<<3, 32>>>(data.data(), split_into<float4>(data.data(), data.size()), total.data());
  CHECK(to_host(total)[0] == sum_on_cpu(values));
}

TEST_CASE("every rung sums fractions within its rounding bound") {
  SKIP_WITHOUT_GPU();
  RandomData random;
  const std::vector<float> values = fractions(random, 20'011);
  for (const SumRung& rung : sum_ladder) {
    CAPTURE(rung.name);
    const double error = relative_error(sum_on_gpu(rung.kernel, values, 256), sum_on_cpu(values));
    CHECK(error <= rounding_bound(longest_chain(rung.kernel, values.size(), 256)));
  }
}

TEST_CASE("a NaN in the input reaches the total") {
  SKIP_WITHOUT_GPU();
  std::vector<float> values(1009, 1.0f);
  values[700] = std::nanf("");
  for (const SumRung& rung : sum_ladder) CHECK(std::isnan(sum_on_gpu(rung.kernel, values, 256)));
}

TEST_CASE("the test data lets no lost element hide") {
  RandomData random;
  const std::vector<float> values = whole_numbers(random, 1000);
  CHECK(std::count(values.begin(), values.end(), 0.0f) == 0);
  CHECK(std::all_of(values.begin(), values.end(),
                    [](float value) { return value == std::round(value); }));
}

TEST_CASE("the rounding bound refuses a NaN, and an error of one part in 10,000") {
  const double bound = rounding_bound(longest_chain(Sum::wide, 1'000'003, 256));
  CHECK(relative_error(500'001, 500'000) <= bound);
  CHECK_FALSE(relative_error(500'050, 500'000) <= bound);
  CHECK_FALSE(relative_error(std::nan(""), 500'000) <= bound);
}
