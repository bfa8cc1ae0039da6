#include "bench/gpu/results.hpp"

#include <nlohmann/json.hpp>
#include <stdexcept>

#include "support/catch.hpp"

namespace {

// Ours takes 2 ms: faster than one rival and slower than the other.
bench::Results example() {
  const std::vector<bench::Timing> timings{
      {"ours", 4'000'000, 2.0}, {"slow", 4'000'000, 3.0}, {"fast", 4'000'000, 1.0}};
  return {"A <card>",
          "13.0",
          1000,
          {{"first", timings, {{"ours", {"slow"}, 1.5}}},
           {"second", timings, {{"ours", {"slow", "fast"}, 0.99}}}}};
}

}  // namespace

TEST_CASE("a target is judged against the fastest of its rivals") {
  const std::vector<bench::Verdict> verdicts = bench::judge(example());
  REQUIRE(verdicts.size() == 2);
  CHECK(verdicts[0].ratio() == 1.5);
  CHECK(verdicts[0].met());
  CHECK(verdicts[1].rival.name == "fast");
  CHECK(verdicts[1].ratio() == 0.5);
  CHECK_FALSE(verdicts[1].met());
}

TEST_CASE("a target cannot be met against a rival that never ran") {
  bench::Results results = example();
  results.races[0].targets[0].rivals.emplace_back("absent");
  CHECK_THROWS_AS(bench::judge(results), std::out_of_range);
}

TEST_CASE("the table lines up and says what was missed") {
  CHECK(bench::as_markdown(example()) == R"(A <card>, CUDA 13.0, peak 1000 GB/s.

| GB/s   | ours | slow | fast |
| ------ | ---- | ---- | ---- |
| first  | 2.0  | 1.3  | 4.0  |
| second | 2.0  | 1.3  | 4.0  |

| Work   | Ours, ms | Rival | Its ms | Ratio | Target | Verdict |
| ------ | -------- | ----- | ------ | ----- | ------ | ------- |
| first  | 2.0000   | slow  | 3.0000 | 1.500 | 1.500  | met     |
| second | 2.0000   | fast  | 1.0000 | 0.500 | 0.990  | MISSED  |

1 of 2 targets met.
)");
}

TEST_CASE("work that bytes do not measure is rated in its own unit") {
  bench::Results results = example();
  results.races[1].amount = {0.05, "TFLOP"};
  CHECK_THAT(bench::as_markdown(results), ContainsSubstring(R"(
| TFLOP/s | ours  | slow  | fast  |
| ------- | ----- | ----- | ----- |
| second  | 25.00 | 16.67 | 50.00 |
)"));
  const auto races = nlohmann::json::parse(bench::as_json(results)).at("races");
  CHECK_FALSE(races.at(0).contains("amount"));
  CHECK(races.at(1).at("amount").at("unit") == "TFLOP");
}

TEST_CASE("the JSON holds every timing and verdict") {
  const auto document = nlohmann::json::parse(bench::as_json(example()));
  CHECK(document.at("format") == 1);
  CHECK(document.at("device") == "A <card>");
  CHECK(document.at("races").at(1).at("timings").at(2).at("gigabytes_per_second") == 4.0);
  CHECK(document.at("targets").at(1).at("ratio") == 0.5);
  CHECK(document.at("targets").at(1).at("met") == false);
}

TEST_CASE("the chart draws bars to scale and names a miss in words") {
  const std::string svg = bench::as_svg(example());
  CHECK_THAT(svg, ContainsSubstring(R"(width="160")"));  // 0.5
  CHECK_THAT(svg, ContainsSubstring(R"(width="400")"));  // 1.5, cut off at 1.25
  CHECK_THAT(svg, ContainsSubstring("0.500, MISSES 0.99"));
  CHECK_THAT(svg, ContainsSubstring(">A &lt;card&gt;, CUDA 13.0<"));
}
