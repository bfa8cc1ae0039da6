#include <regex>
#include <string>

#include "../support/program.hpp"
#include "support/files.hpp"

namespace {

lab::ProcessResult provoke(const std::string& kind) {
  lab::Command how;
  how.environment["CUDASIM_CHECKS"] = "0";
  return run_stage({"--fail", kind}, how);
}

// The one line of the report must name the error, the call, and the line on which that stands.
void check_stopped(const lab::ProcessResult& result, const std::string& call,
                   const std::string& error) {
  CAPTURE(result.out, result.err);
  CHECK(result.exit_code == 1);
  CHECK_THAT(result.out, !ContainsSubstring("match"));

  const std::regex report(R"(.*failures\.cuh:(\d+): error: (.*) failed with (\w+): .+\n)");
  std::smatch parts;
  REQUIRE(std::regex_match(result.err, parts, report));
  CHECK(parts.str(2) == call);
  CHECK_THAT(parts.str(3), ContainsSubstring(error));
  const auto source =
      lab::split_lines(lab::read_file(LAB_SOURCE_DIR "/03_error_checking/failures.cuh"));
  CHECK_THAT(source.at(std::stoul(parts.str(1)) - 1),
             ContainsSubstring("CUDA_CHECK(" + call + ")"));
}

}  // namespace

TEST_CASE("a failed call is reported by the call") {
  const lab::ProcessResult result = provoke("call");
  SKIP_IF_NO_GPU_RAN(result);
  check_stopped(result, "cudaMalloc(&memory, petabyte)", "cudaErrorMemoryAllocation");
}

TEST_CASE("a refused launch is reported by cudaGetLastError") {
  const lab::ProcessResult result = provoke("launch");
  SKIP_IF_NO_GPU_RAN(result);
  // ...Configuration up to CUDA 12, ...Value from 13.
  check_stopped(result, "cudaGetLastError()", "cudaErrorInvalid");
}

TEST_CASE("a kernel's fault is reported at the synchronisation") {
  const lab::ProcessResult result = provoke("kernel");
  SKIP_IF_NO_GPU_RAN(result);
  check_stopped(result, "cudaDeviceSynchronize()", "cudaErrorIllegalAddress");
}

TEST_CASE("a sticky error is reported by an innocent call") {
  const lab::ProcessResult result = provoke("sticky");
  SKIP_IF_NO_GPU_RAN(result);
  check_stopped(result, "cudaMalloc(&innocent, sizeof(int))", "cudaErrorIllegalAddress");
}
