// Counts the memory traffic of kernels as a GPU's warps would make it.
#pragma once

#include <cstddef>
#include <memory>

#include "../observer.hpp"

namespace cudasim {

// Threads run one after another here, so their accesses are traced and then replayed a warp at a
// time. Past `trace_limit` bytes the replay cannot wait for all lanes, and the launch is reported
// as "approximate".
std::unique_ptr<KernelObserver> make_counters(std::size_t trace_limit = std::size_t{128} << 20);

}  // namespace cudasim
