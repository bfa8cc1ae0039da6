// The sizes of page and address that Arm's kernels have, acted out by other_pages.cpp.
#include <unistd.h>

#include <utility>

#include "snippet.hpp"

TEST_CASE("a program runs the same with larger pages and shorter addresses") {
  const lab::testing::Snippet snippet(R"(
#include <cstdio>
#include <cstdlib>

// A barrier in a recursion gives each thread a stack of its own.
__device__ int sum(int* parts, unsigned half) {
  __syncthreads();
  if (half == 0) return parts[0];
  if (threadIdx.x < half) parts[threadIdx.x] += parts[threadIdx.x + half];
  const int total = sum(parts, half / 2);
  __syncthreads();
  return total;
}
__global__ void count(int* totals) {
  __shared__ int parts[64];
  parts[threadIdx.x] = 1;
  const int total = sum(parts, 32);
  if (threadIdx.x == 0) totals[blockIdx.x] = total;
}
// Freeing a block must not wipe the page of its neighbour.
__global__ void neighbours(int* intact) {
  *intact = 0;
  for (size_t bytes = 16; bytes <= 1 << 20; bytes *= 2) {
    int* freed = static_cast<int*>(malloc(bytes));
    int* kept = static_cast<int*>(malloc(bytes));
    *kept = 1;
    free(freed);
    *intact += *kept;
    free(kept);
  }
}
__global__ void store(int* to, long index) { to[index] = 1; }

int main() {
  int *totals, on_host = 0;
  cudaMallocManaged(&totals, 512 * sizeof(int));
  count<<<512, 64>>>(totals);
  neighbours<<<1, 1>>>(totals);
  cudaDeviceSynchronize();
  printf("%d %d", totals[0], totals[511]);
  if (const char* mistake = getenv("MISTAKE"))
    store<<<1, 1>>>(*mistake == 'h' ? &on_host : totals, atol(mistake));
  cudaFree(totals);
})");
  // LD_PRELOAD cannot take a path with a space in it.
  std::filesystem::copy(LAB_OTHER_PAGES, snippet.folder() / "pages.so");
  for (const auto& [page_kib, address_bits] : {std::pair{4, 39}, {16, 47}, {64, 42}, {64, 48}}) {
    if (page_kib * 1024L < sysconf(_SC_PAGESIZE)) continue;
    CAPTURE(page_kib, address_bits);
    const lab::testing::Snippet::Environment kernel{{"LD_PRELOAD", "./pages.so"},
                                                    {"PAGE_KIB", std::to_string(page_kib)},
                                                    {"ADDRESS_BITS", std::to_string(address_bits)}};
    const auto run = [&](lab::testing::Snippet::Environment environment) {
      environment.insert(kernel.begin(), kernel.end());
      return snippet.run(environment);
    };
    for (const auto& mode : {{}, lab::testing::fast, lab::testing::no_checks}) {
      const auto result = run(mode);
      INFO(result.err);
      CHECK(result.ok());
      CHECK(result.out == "17 64");
    }
    for (const char* mistake : {"512", "1000000", "host"}) {
      const auto result = run({{"MISTAKE", mistake}});
      CHECK_FALSE(result.ok());
      CHECK(result.err == snippet.run({{"MISTAKE", mistake}}).err);
    }
  }
}
