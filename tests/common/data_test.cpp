#include <cstdint>
#include <limits>
#include <set>
#include <vector>

#include "../../common/compare.hpp"
#include "../../common/random.hpp"
#include "support/catch.hpp"

TEMPLATE_TEST_CASE("NaN is near nothing, and infinity only itself", "", float, double) {
  constexpr TestType nan = std::numeric_limits<TestType>::quiet_NaN();
  constexpr TestType infinity = std::numeric_limits<TestType>::infinity();
  CHECK_FALSE(nearly_equal<TestType>(nan, 1));
  CHECK_FALSE(nearly_equal<TestType>(1, nan));
  CHECK_FALSE(nearly_equal(nan, nan));
  CHECK_FALSE(nearly_equal<TestType>(infinity, 1));
  CHECK_FALSE(nearly_equal<TestType>(1, infinity));
  CHECK_FALSE(nearly_equal(-infinity, infinity));
  CHECK(nearly_equal(infinity, infinity));
}

TEST_CASE("the tolerance follows the size of the numbers and the type") {
  CHECK_FALSE(nearly_equal(1e-9F, 2e-9F));
  CHECK(nearly_equal(1e9F + 64, 1e9F));
  CHECK_FALSE(nearly_equal(1.0001e9F, 1e9F));
  CHECK_FALSE(nearly_equal(static_cast<double>(0.1F), 0.1));
}

TEST_CASE("the absolute part covers results near zero") {
  CHECK_FALSE(nearly_equal(1e-7F, 0.0F, {1e-3, 0}));
  CHECK(nearly_equal(1e-7F, 0.0F, {1e-3, 1e-6}));
}

TEST_CASE("integers must be equal, even where a double could not tell them apart") {
  constexpr std::int64_t large = std::int64_t{1} << 60;
  CHECK(nearly_equal(large, large));
  CHECK_FALSE(nearly_equal(large + 1, large));
}

TEST_CASE("the first wrong element is found, also when it is the last") {
  const std::vector expected{1, 2, 3};
  CHECK(first_mismatch(std::vector{1, 0, 0}.data(), expected.data(), 3) == std::size_t{1});
  CHECK_FALSE(check_result("wrong on purpose", std::vector{1, 2, 0}.data(), expected.data(), 3));
  CHECK(check_result("right", expected.data(), expected.data(), 3));
}

TEMPLATE_TEST_CASE("random data differs between elements and vectors, not between runs", "", int,
                   float, double, uint8_t) {
  RandomData random(7);
  const auto a = random.vector<TestType>(1000);
  const auto b = random.vector<TestType>(1000);
  CHECK(std::set<TestType>(a.begin(), a.end()).size() > 200);
  CHECK(a != b);
  CHECK(a == RandomData(7).vector<TestType>(1000));
  CHECK(a != RandomData(8).vector<TestType>(1000));
}
