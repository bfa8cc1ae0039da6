// Where the small blocks of malloc and new in kernels lie.
//
// There can be too many to give each a slot of the arena and mappings of its own. So blocks of
// about one size share a stretch of the arena, in which each has a cell sixteen times as large as
// it is. The rest of the cell stays empty, to catch overruns.
#pragma once

#include <cstddef>
#include <cstdint>

#include "memory/buffer.hpp"

namespace cudasim::small_blocks {

// Sizes are rounded up to a power of two, from 16 bytes to 1 MiB.
constexpr unsigned smallest_shift = 4;
constexpr unsigned largest_shift = 20;
constexpr std::size_t largest = std::size_t{1} << largest_shift;

// They take the end of the arena.
constexpr std::size_t stretch_count = largest_shift - smallest_shift + 1;
constexpr std::size_t most_stretch_bytes = std::size_t{1} << 36;
constexpr std::size_t most_area_bytes = stretch_count * most_stretch_bytes;

// A freed block keeps its cell and its record until this many more of its size have been freed.
constexpr std::size_t quarantined = 16384;

// The record of an empty cell, with only its `id` and `begin` to be relied on. Ends the program if
// there is none.
Buffer& take_cell(std::size_t bytes);
void give_back_cell(Buffer& block);

// The block, even a freed one, in or nearest to the cell at an address of the arena; or null. It
// may be asked while another thread takes a cell.
Buffer* owner(std::uintptr_t address);

}  // namespace cudasim::small_blocks
