#include "../support/program.hpp"

TEST_CASE("the sizes can be set, and --only picks one rung") {
  const lab::ProcessResult result =
      run_stage({"--heads", "3", "--length", "5", "--width", "128", "--only", "attention_online"});
  SKIP_IF_NO_GPU_RAN(result);
  CHECK(result.ok());
  CHECK_THAT(result.out, ContainsSubstring("attention_online: all 1920 elements match"));
  CHECK_THAT(result.out, !ContainsSubstring("softmax"));
}
