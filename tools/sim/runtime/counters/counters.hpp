// Counts the memory traffic of kernels as a GPU's warps would make it.
#pragma once

#include <memory>

#include "../observer.hpp"

namespace cudasim {

// Threads run one after another here, so their accesses are traced and then replayed a warp at a
// time.
std::unique_ptr<KernelObserver> make_counters();

}  // namespace cudasim
