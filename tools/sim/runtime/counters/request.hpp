// One instruction as a warp executes it, and what that costs in each sort of memory.
#pragma once

#include <array>
#include <cstdint>

namespace cudasim::counters {

constexpr unsigned warp_size = 32;
constexpr unsigned sector_bytes = 32;
constexpr unsigned line_bytes = 128;
constexpr unsigned bank_bytes = 4;
constexpr std::uint32_t all_lanes = ~std::uint32_t{0};

template <typename Visit>
void for_each_lane(std::uint32_t lanes, Visit visit) {
  for (; lanes != 0; lanes &= lanes - 1) visit(static_cast<unsigned>(__builtin_ctz(lanes)));
}

// An address is a buffer's id above an offset, so counts never depend on where the host put it.
constexpr unsigned offset_bits = 40;
constexpr std::uint64_t address_in(std::uint32_t buffer, std::uint64_t offset) {
  return std::uint64_t{buffer} << offset_bits | offset;
}
constexpr std::uint32_t buffer_of(std::uint64_t address) {
  return static_cast<std::uint32_t>(address >> offset_bits);
}

struct Request {
  std::uint32_t lanes = 0;  // bit i is set if lane i takes part; there is at least one
  // An idle lane has the first active one's, so that a loop over all of them needs no test.
  std::array<std::uint64_t, warp_size> addresses{};

  // GCC copies the whole struct with a string instruction, which takes several times as long.
  void assign(std::uint32_t new_lanes, const std::array<std::uint64_t, warp_size>& new_addresses) {
    lanes = new_lanes;
    addresses = new_addresses;
  }

  bool has(unsigned lane) const { return (lanes >> lane & 1U) != 0; }
  unsigned lane_count() const { return __builtin_popcount(lanes); }
  std::uint64_t first_address() const { return addresses[__builtin_ctz(lanes)]; }

  bool stays_in_one_buffer() const;
  // Whether it is `other` with every address moved by the same multiple of `unit`, a power of 2.
  bool is_shifted(const Request& other, unsigned unit) const;
};

struct SectorCost {
  unsigned sectors = 0;
  unsigned bytes_used = 0;
  unsigned lines = 1;
};

// In these, each lane moves `width` bytes, from an address that is a multiple of `width`.
SectorCost sector_cost(const Request& request, unsigned width);
unsigned lanes_served_together(const Request& request, unsigned width, bool pairs_lanes);
unsigned bank_conflicts(const Request& request, unsigned width, bool pairs_lanes);

// The different addresses that its lanes want.
unsigned different_addresses(const Request& request);

// The turns of an atomic in shared memory, where even lanes on one word follow each other.
unsigned turns_one_by_one(const Request& request);

}  // namespace cudasim::counters
