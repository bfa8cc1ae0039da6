#pragma once

#include <cstddef>
#include <functional>

namespace lab {

// How many compilers to run at once: CMAKE_BUILD_PARALLEL_LEVEL, or one for each usable core.
std::size_t default_jobs();

// Calls `work(0)` to `work(count - 1)` on up to `jobs` threads. After an exception no more work
// is started, and the exception is thrown again here.
void parallel_for(std::size_t count, const std::function<void(std::size_t)>& work,
                  std::size_t jobs = default_jobs());

}  // namespace lab
