// What findings say. Which programs get one is the business of tests/sim/programs.
#include "snippet.hpp"

using lab::testing::Snippet;

TEST_CASE("a finding gives the line, the thread, the index, the buffer, a count and a cure") {
  const Snippet snippet(R"(
__global__ void fill(int* out) { out[blockIdx.x * 256 + threadIdx.x] = 1; }
int main() {
  int* out;
  cudaMalloc(&out, 1000 * sizeof(int));
  fill<<<4, 256>>>(out);
  cudaFree(out);
  printf("done\n");
})");
  const auto result = snippet.run();
  CHECK(result.exit_code == 1);
  CHECK(result.out == "done\n");
  CHECK(result.err ==
        "a.cu:1: error: out-of-bounds write: index 1000 of 1000 elements\n"
        "    1 | __global__ void fill(int* out) { out[blockIdx.x * 256 + threadIdx.x] = 1; }\n"
        "  in kernel fill<<<4, 256>>>, block 3, thread 232\n"
        "  the buffer is 4000 bytes of device memory, allocated at a.cu:4\n"
        "  24 times in all; this is the first\n"
        "  cure: Guard the access with `if (i < n)`, and check that the buffer was given "
        "n * sizeof(element) bytes.\n");

  const auto unchecked = snippet.run({{"CUDASIM_CHECKS", "0"}});
  CHECK(unchecked.exit_code == 0);
  CHECK(unchecked.err.empty());
}

TEST_CASE("a missing barrier is one race, with both sides, and the same on every run") {
  const Snippet snippet(R"(
__global__ void reverse(int* data) {
  __shared__ int tile[8][8];
  tile[threadIdx.y][threadIdx.x] = threadIdx.x;
  data[threadIdx.y * 8 + threadIdx.x] = tile[7 - threadIdx.y][threadIdx.x];
}
int main() {
  int* data;
  cudaMalloc(&data, 64 * sizeof(int));
  reverse<<<1, dim3(8, 8)>>>(data);
  cudaFree(data);
})");
  const std::string text = snippet.run().err;
  CHECK(text.rfind("a.cu:4: error: race in shared memory") == 0);
  CHECK(text.find("error:") == text.rfind("error:"));
  CHECK_THAT(text, ContainsSubstring("reverse<<<1, (8, 8)>>>, block 0, thread (0, 3)"));
  CHECK_THAT(text,
             ContainsSubstring("a.cu:3: note: the other write is here, by block 0, thread (0, 4)"));
  CHECK(snippet.run().err == text);
}

TEST_CASE("an access inside a library function is blamed on the caller's line") {
  const auto result = Snippet(R"(
#include <algorithm>
__host__ __device__ void take_larger(const int* in, int* out) {
  *out = std::max(in[0], in[1]);
}
__global__ void larger(const int* in, int* out) {
  take_larger(in, out);
}
int main() {
  int* data;
  cudaMalloc(&data, sizeof(int));
  cudaMemset(data, 0, sizeof(int));
  larger<<<1, 1>>>(data, data);
  cudaFree(data);
})")
                          .run();
  CHECK(result.err.rfind("a.cu:3: error: out-of-bounds read: index 1 of 1 element\n", 0) == 0);
}

TEST_CASE("races are still found after the history has been full") {
  const auto result = Snippet(R"(
__global__ void count(int* own, int* total) {
  own[blockIdx.x] = 1;
  if (blockIdx.x >= gridDim.x - 2) *total += 1;
}
int main() {
  const int blocks = 1100000;
  int* data;
  cudaMalloc(&data, (blocks + 1) * sizeof(int));
  cudaMemset(data, 0, (blocks + 1) * sizeof(int));
  count<<<blocks, 1>>>(data, data + blocks);
  cudaFree(data);
})")
                          .run();
  CHECK(result.err.rfind("a.cu:3: error: race in global memory", 0) == 0);
  CHECK(result.err.find("error:") == result.err.rfind("error:"));
  CHECK_THAT(result.err, ContainsSubstring("block 1099999"));
}

TEST_CASE("a kernel that is stopped says where it was, after what it printed") {
  const auto result = Snippet(R"(
#include <sys/time.h>
#include <csignal>
__global__ void spin(int step) {
  printf("started\n");
  for (int i = 0; i != 1; i += step) {}
}
int main() {
  signal(SIGVTALRM, [](int) { raise(SIGTERM); });
  const itimerval soon{{}, {0, 200000}};
  setitimer(ITIMER_VIRTUAL, &soon, nullptr);
  spin<<<1, 1>>>(0);
})")
                          .run();
  CHECK(result.exit_code == 1);
  CHECK(result.out == "started\n");
  CHECK_THAT(result.err, ContainsSubstring("error: stopped while the kernel was still running"));
  CHECK_THAT(result.err, ContainsSubstring("in kernel spin<<<1, 1>>>, block 0, thread 0"));
}

TEST_CASE("the device has the size that it is given, and freed memory comes back") {
  const Snippet snippet(R"(
int main() {
  void *first, *second;
  cudaMalloc(&first, 3 << 20);
  cudaFree(first);
  cudaMalloc(&first, 3 << 20);
  printf("%s\n", cudaGetErrorName(cudaMalloc(&second, 2 << 20)));
  cudaFree(first);
  cudaFree(second);
})");
  CHECK(snippet.run({{"CUDASIM_DEVICE_MIB", "5"}}).out == "cudaSuccess\n");

  const auto full = snippet.run({{"CUDASIM_DEVICE_MIB", "4"}});
  CHECK(full.out == "cudaErrorMemoryAllocation\n");
  CHECK_THAT(full.err, ContainsSubstring("a.cu:6: error: cudaMalloc fails: out of memory"));

  const auto nonsense = snippet.run({{"CUDASIM_DEVICE_MIB", "4G"}});
  CHECK(nonsense.exit_code == 2);
  CHECK_THAT(nonsense.err, ContainsSubstring("CUDASIM_DEVICE_MIB is \"4G\""));
}

TEST_CASE("a program that gives up keeps its status, and is not blamed for leaks") {
  const auto result = Snippet(R"(
int main() {
  void* memory;
  cudaMalloc(&memory, 1);
  return 3;
})")
                          .run();
  CHECK(result.exit_code == 3);
  CHECK(result.err.empty());
}
