#pragma once

#include <mutex>

#include "base/immortal.hpp"

namespace cudasim {

// Host threads take turns in the runtime. A kernel runs under its launcher's lock.
class RuntimeLock {
  std::lock_guard<std::recursive_mutex> guard_{immortal<std::recursive_mutex>()};
};

}  // namespace cudasim
