// Which blocks of the running launch stand for all of them under --fast. Both are in rising order.
#pragma once

#include <cstdint>
#include <vector>

namespace cudasim {

// None if every block is to be checked.
std::vector<std::uint64_t> blocks_to_check(std::uint64_t blocks);

// One from each of some equal parts of the grid, but for the first part, which block 0 stands for.
// They are fewer the more steps that block has taken.
std::vector<std::uint64_t> other_blocks_to_count(std::uint64_t blocks, std::uint64_t steps);

}  // namespace cudasim
