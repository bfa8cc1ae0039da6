#include "../support/program.hpp"

TEST_CASE("a block has from 1 to 1024 threads") {
  const auto [block_size, status] =
      GENERATE(table<std::string, int>({{"0", 2}, {"1", 0}, {"1024", 0}, {"1025", 2}}));
  const lab::ProcessResult result = run_stage({"--length", "1500", "--block", block_size});
  SKIP_IF_NO_GPU_RAN(result);
  CHECK(result.exit_code == status);
}
