#include <string>

#include "../support/program.hpp"

TEST_CASE("each of the eight threads speaks once") {
  const lab::ProcessResult result = run_stage({});
  SKIP_IF_NO_GPU_RAN(result);
  for (int i = 0; i < 8; ++i) {
    CHECK_THAT(result.out, ContainsSubstring("I am thread " + std::to_string(i % 4) + " of block " +
                                             std::to_string(i / 4) + ", number " +
                                             std::to_string(i) + " in the grid\n"));
  }
  CHECK(lab::split_lines(result.out).size() == 9);
}
