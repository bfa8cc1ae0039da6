// Stage 03: notices every CUDA error at once. --fail KIND provokes one.
#include <vector>

#include "../common/compare.hpp"
#include "../common/problem.cuh"
#include "../common/random.hpp"
#include "add.cuh"
#include "failures.cuh"

constexpr Option fail_option{"--fail", "provoke an error: call, launch, kernel or sticky"};

int main(int argc, char** argv) {
  const Arguments arguments(argc, argv, {length_option, block_option, fail_option});
  const Problem problem =
      read_problem(arguments, require_gpu(), {3 * sizeof(int), 4 * sizeof(int)});
  if (const auto& kind = arguments.text(fail_option.name)) provoke(*kind);

  RandomData random;
  const std::vector<int> a = random.vector<int>(problem.length);
  const std::vector<int> b = random.vector<int>(problem.length);
  const std::vector<int> c = add_on_gpu(a, b, problem.block_size);
  return check_result("add", c.data(), add_on_cpu(a, b).data(), problem.length) ? 0 : exit_wrong;
}
