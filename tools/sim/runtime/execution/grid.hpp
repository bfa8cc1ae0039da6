// Runs the blocks of a launch, each with or without the checks.
#pragma once

#include <cstdint>

namespace cudasim {

// Runs the kernel that `running` describes. Its unchecked code may run only if it can rely on the
// pointers among its arguments.
void run_grid(bool pointers_are_sound);

// Over all launches so far. They differ only under --fast.
struct BlockCounts {
  std::uint64_t launched = 0;
  std::uint64_t checked = 0;
};
inline BlockCounts block_counts;

}  // namespace cudasim
