#include "../support/program.hpp"

TEST_CASE("each side can be set, to one that is no multiple of 8 too, and --only picks one rung") {
  const lab::ProcessResult result =
      run_stage({"--m", "2", "--n", "3", "--k", "5", "--only", "matmul_wmma"});
  SKIP_IF_NO_GPU_RAN(result);
  CHECK(result.ok());
  CHECK_THAT(result.out, ContainsSubstring("M = 2, N = 3, K = 5\nmatmul_wmma: all "));
  CHECK_THAT(result.out, !ContainsSubstring("matmul_pipelined"));
}

TEST_CASE("the Hopper rung runs, or says why it is skipped") {
  const lab::ProcessResult result = run_stage({"--m", "2", "--only", "matmul_hopper"});
  SKIP_IF_NO_GPU_RAN(result);
  CHECK(result.ok());
  const bool skipped = lab::contains(result.out, "matmul_hopper: skipped, as it needs");
  CHECK(skipped != lab::contains(result.out, "matmul_hopper: all "));
  if (stage_is_simulated()) CHECK(skipped);
}
