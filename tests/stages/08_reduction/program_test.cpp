#include "../support/program.hpp"

TEST_CASE("the racy sum runs only on request, and fails") {
  const lab::ProcessResult usual = run_stage({"--length", "10007"});
  SKIP_IF_NO_GPU_RAN(usual);
  CHECK_THAT(usual.out, !ContainsSubstring("sum_racy"));

  const lab::ProcessResult racy = run_stage({"--length", "10007", "--only", "sum_racy"});
  CHECK(racy.exit_code == 1);
  CHECK_THAT(racy.err, ContainsSubstring("sum_racy"));
}

TEST_CASE("a block size that the trees cannot halve is refused") {
  for (const char* size : {"16", "96"}) {
    const lab::ProcessResult result = run_stage({"--block", size});
    SKIP_IF_NO_GPU_RAN(result);
    CHECK(result.exit_code == 2);
    CHECK_THAT(result.err, ContainsSubstring("power of two"));
  }
}
