// Stage 04: the trip to the GPU and back costs more than the add. Four ways to make it.
#include <algorithm>
#include <chrono>
#include <cstddef>
#include <cstdio>
#include <functional>
#include <vector>

#include "../common/compare.hpp"
#include "../common/problem.cuh"
#include "../common/random.hpp"
#include "../common/timer.cuh"
#include "add.cuh"
#include "memory.cuh"

struct Route {
  const char* name;
  Vectors host;
  std::function<void()> add;
};

bool check(const Route& route, RandomData& random) {
  // New numbers for each route, so that none can pass on what the one before left behind.
  const Vectors host = route.host;
  random.fill(host.a, host.n);
  random.fill(host.b, host.n);
  std::vector<float> expected(host.n);
  add_on_cpu({host.a, host.b, expected.data(), host.n});

  route.add();
  return check_result(route.name, host.c, expected.data(), host.n);
}

float cpu_time_ms(Vectors host) {
  const auto start = std::chrono::steady_clock::now();
  add_on_cpu(host);
  return std::chrono::duration<float, std::milli>(std::chrono::steady_clock::now() - start).count();
}

void report_times(const std::vector<Route>& routes, Vectors pageable) {
  std::vector<float> times;
  for (const Route& route : routes) {
    times.push_back(time_ms(route.add));
    std::printf("%-14s %9.3f ms\n", route.name, times.back());
  }
  const float cpu = cpu_time_ms(pageable);
  const auto beaten =
      std::count_if(times.begin(), times.end(), [&](float gpu) { return cpu < gpu; });
  std::printf("%-14s %9.3f ms\n", "one CPU thread", cpu);
  std::printf("One CPU thread was faster than %td of the %zu routes through the GPU.\n", beaten,
              times.size());
}

int main(int argc, char** argv) {
  const Arguments arguments(argc, argv, {length_option, block_option});
  const cudaDeviceProp gpu = require_gpu();
  const Problem problem = read_problem(arguments, gpu, {3 * sizeof(float), 7 * sizeof(float)});
  const std::size_t n = problem.length;
  const unsigned block_size = problem.block_size;

  std::vector<float> a(n);
  std::vector<float> b(n);
  std::vector<float> c(n);
  const Vectors pageable{a.data(), b.data(), c.data(), n};
  const Vectors pinned = allocate_pinned(n);
  const Vectors device = allocate_device(n);

  const std::vector<Route> routes{
      {"pageable", pageable, [&] { add_in_steps(pageable, device, block_size); }},
      {"pinned", pinned, [&] { add_in_steps(pinned, device, block_size); }},
      {"overlapped", pinned, [&] { add_overlapped(pinned, device, block_size); }},
      {"mapped", pinned, [&] { add_mapped(pinned, block_size); }},
  };

  RandomData random;
  bool right = true;
  for (const Route& route : routes) right = right && check(route, random);

  if (is_simulator(gpu)) {
    std::puts("Nothing is timed: the simulator's speed says nothing about a GPU's.");
  } else if (right) {
    report_times(routes, pageable);
  }

  free_device(device);
  free_pinned(pinned);
  return right ? 0 : exit_wrong;
}
