// Copies that end at the very last byte of each kind of ordinary host memory.
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <string>
#include <vector>

constexpr std::size_t bytes = 100;
char global[bytes];

static void round_trip(const char* kind, char* host, char* device) {
  std::memset(host, 0xfb, bytes);  // the value that also guards the simulator's allocations
  cudaMemcpy(device, host, bytes, cudaMemcpyHostToDevice);
  host[bytes - 1] = 0;
  cudaMemcpy(host + 1, device, bytes - 1, cudaMemcpyDeviceToHost);
  std::printf("%s %d\n", kind, host[bytes - 1] == host[0]);
}

int main() {
  char* device = nullptr;
  cudaMalloc(&device, bytes);
  char local[bytes];
  round_trip("local", local, device);
  round_trip("global", global, device);
  round_trip("vector", std::vector<char>(bytes).data(), device);
  round_trip("string", std::string(bytes, ' ').data(), device);

  auto* zeroed = static_cast<char*>(std::calloc(bytes / 4, 4));
  round_trip("calloc", zeroed, device);
  std::free(zeroed);
  auto* grown = static_cast<char*>(std::realloc(std::malloc(bytes - 4), bytes));
  round_trip("realloc", grown, device);
  std::free(grown);
  cudaFree(device);
}
