// What tools and test harnesses learn from the runtime.
#include "report/parse.hpp"
#include "snippet.hpp"

using lab::testing::Snippet;

TEST_CASE("the report holds the findings, the buffers, and what waits for what") {
  const Snippet snippet(R"(
__global__ void twice(int* value) { *value *= 2; }
int main() {
  int *host, *device;
  cudaMallocHost(&host, 4);
  cudaMalloc(&device, 4);  // caf)"
                        "\xE9"
                        R"(
  cudaStream_t up, work;
  cudaEvent_t uploaded;
  cudaStreamCreate(&up);
  cudaStreamCreate(&work);
  cudaEventCreate(&uploaded);
  cudaMemcpyAsync(device, host, 4, cudaMemcpyHostToDevice, up);
  cudaEventRecord(uploaded, up);
  cudaStreamWaitEvent(work, uploaded);
  twice<<<1, 1, 0, work>>>(device);
  cudaMemcpy(host, device, 4, cudaMemcpyDeviceToHost);
  cudaFreeHost(host);
})");
  const auto file = snippet.folder() / "report.json";
  const auto result = snippet.run({{"CUDASIM_REPORT", file.string()}});
  CHECK(result.exit_code == 1);
  CHECK(result.err.empty());

  const lab::Report report = lab::parse_report(lab::read_file(file));
  CHECK(report.exited);
  REQUIRE(report.findings.size() == 1);
  CHECK(report.findings[0].kind == "leak");
  CHECK(report.findings[0].line == 5);
  CHECK(report.buffers.at(0).freed);
  CHECK(report.buffers.at(1).kind == "device");

  using Ids = std::vector<std::uint64_t>;
  REQUIRE(report.timeline.size() == 5);
  CHECK(report.timeline[0].direction == "host_to_device");
  CHECK_FALSE(report.timeline[0].blocks_host);
  CHECK(report.timeline[2].after == Ids{2});
  CHECK(report.timeline[3].name == "twice");
  CHECK(report.timeline[3].after == Ids{3});
  CHECK(report.timeline[4].after == Ids{2, 4});
  CHECK(report.timeline[4].blocks_host);
}

TEST_CASE("a harness can fail the n-th call, and see what is still held") {
  const auto result = Snippet(R"(
#include <cudasim/inspect.h>
int main() {
  void *first, *second = nullptr;
  cudasim::fail_call(2);
  const int a = cudaMalloc(&first, 1);
  const int b = cudaFree(nullptr);
  const int c = cudaMalloc(&second, 1);
  printf("%d %d %d %zu\n", a, b, c != 0 && c == cudasim::injected_error(), cudasim::live_resources());
  cudaFree(first);
  printf("%zu %zu\n", cudasim::live_resources(), cudasim::finding_count());
})")
                          .run();
  CHECK(result.out == "0 0 1 1\n0 0\n");
  CHECK(result.ok());
}
