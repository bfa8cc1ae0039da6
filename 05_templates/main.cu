// Stage 05: one kernel for four types, and buffers that free themselves.
#include <cstdint>
#include <vector>

#include "../common/compare.hpp"
#include "../common/problem.cuh"
#include "../common/random.hpp"
#include "add.cuh"
#include "plain_caller.hpp"

template <typename T>
bool run(const char* label, Problem problem, RandomData& random) {
  const std::vector<T> a = random.vector<T>(problem.length);
  const std::vector<T> b = random.vector<T>(problem.length);
  const std::vector<T> c = add_on_gpu(a, b, problem.block_size);
  return check_result(label, c.data(), add_on_cpu(a, b).data(), problem.length);
}

int main(int argc, char** argv) {
  const Arguments arguments(argc, argv, {length_option, block_option});
  const Problem problem =
      read_problem(arguments, require_gpu(), {3 * sizeof(double), 4 * sizeof(double)});

  RandomData random;
  const bool right = run<int>("int", problem, random) && run<float>("float", problem, random) &&
                     run<double>("double", problem, random) &&
                     run<std::uint8_t>("uint8_t", problem, random) && add_from_plain_cpp();
  return right ? 0 : exit_wrong;
}
