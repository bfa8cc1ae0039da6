// Stage 02: adds vectors of any length with blocks of any size.
#include <cstddef>
#include <vector>

#include "../common/compare.hpp"
#include "../common/problem.cuh"
#include "../common/random.hpp"
#include "add.cuh"

using Launcher = void (*)(const int* a, const int* b, int* c, std::size_t n, unsigned block_size);

std::vector<int> add_on_gpu(const std::vector<int>& a, const std::vector<int>& b,
                            unsigned block_size, Launcher launch) {
  const std::size_t n = a.size();
  const std::size_t bytes = n * sizeof(int);
  std::vector<int> c(n);

  int* device_a = nullptr;
  int* device_b = nullptr;
  int* device_c = nullptr;
  cudaMalloc(&device_a, bytes);
  cudaMalloc(&device_b, bytes);
  cudaMalloc(&device_c, bytes);

  cudaMemcpy(device_a, a.data(), bytes, cudaMemcpyHostToDevice);
  cudaMemcpy(device_b, b.data(), bytes, cudaMemcpyHostToDevice);
  launch(device_a, device_b, device_c, n, block_size);
  cudaMemcpy(c.data(), device_c, bytes, cudaMemcpyDeviceToHost);

  cudaFree(device_a);
  cudaFree(device_b);
  cudaFree(device_c);
  return c;
}

bool run(const char* label, Launcher launch, Problem problem, RandomData& random) {
  // New numbers each time: device memory that is used again may still hold the last right answer.
  const std::vector<int> a = random.vector<int>(problem.length);
  const std::vector<int> b = random.vector<int>(problem.length);
  const std::vector<int> c = add_on_gpu(a, b, problem.block_size, launch);
  return check_result(label, c.data(), add_on_cpu(a, b).data(), problem.length);
}

int main(int argc, char** argv) {
  const Arguments arguments(argc, argv, {length_option, block_option});
  const Problem problem =
      read_problem(arguments, require_gpu(), {3 * sizeof(int), 4 * sizeof(int)});

  RandomData random;
  const bool right = run("guarded", launch_guarded, problem, random) &&
                     run("grid-stride", launch_grid_stride, problem, random);
  return right ? 0 : exit_wrong;
}
