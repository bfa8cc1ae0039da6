#include "../support/program.hpp"

TEST_CASE("a GPU's times are set against the CPU's, and the simulator says why it has none") {
  const lab::ProcessResult result = run_stage({"--length", "1000"});
  SKIP_IF_NO_GPU_RAN(result);
  CHECK_THAT(result.out,
             ContainsSubstring(stage_is_simulated() ? "Nothing is timed"
                                                    : "One CPU thread was faster than"));
}
