// What holds for the executable of every stage.
#include <regex>

#include "support/program.hpp"

TEST_CASE("with no arguments it passes its own check, and shows no simulated speed") {
  const lab::ProcessResult result = run_stage({});
  SKIP_IF_NO_GPU_RAN(result);
  CAPTURE(result.out, result.err);
  CHECK(result.err.empty());
  CHECK(result.ok());
  CHECK_THAT(result.out, ContainsSubstring("the CPU"));
  if (stage_is_simulated()) {
    CHECK_FALSE(std::regex_search(result.out, std::regex(R"(\d *([KMGT]i?B/s|[mun]s\b))")));
  }
}
