#include "support/parallel.hpp"

#include <sched.h>

#include <algorithm>
#include <atomic>
#include <cstdlib>
#include <future>
#include <thread>
#include <vector>

#include "support/environment.hpp"

namespace lab {

std::size_t default_jobs() {
  if (const auto level = environment_variable("CMAKE_BUILD_PARALLEL_LEVEL")) {
    if (const std::size_t jobs = std::strtoul(level->c_str(), nullptr, 10); jobs > 0) return jobs;
  }
  // A cluster job or a container is given fewer cores than the machine has.
  cpu_set_t cores;
  if (sched_getaffinity(0, sizeof cores, &cores) == 0) return CPU_COUNT(&cores);
  return std::max(1U, std::thread::hardware_concurrency());
}

void parallel_for(std::size_t count, const std::function<void(std::size_t)>& work,
                  std::size_t jobs) {
  std::atomic<std::size_t> next{0};
  const auto take_turns = [&] {
    try {
      for (std::size_t index = next++; index < count; index = next++) work(index);
    } catch (...) {
      next = count;
      throw;
    }
  };
  std::vector<std::future<void>> workers(std::min(count, std::max<std::size_t>(jobs, 1)));
  for (auto& worker : workers) worker = std::async(std::launch::async, take_turns);
  for (auto& worker : workers) worker.get();
}

}  // namespace lab
