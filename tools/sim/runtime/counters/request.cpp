#include "request.hpp"

#include <algorithm>
#include <utility>

namespace cudasim::counters {
namespace {

constexpr unsigned bank_count = 32;

// The different `unit`-byte pieces of memory in which some of a request's lanes start, in order.
class Pieces {
 public:
  Pieces(const Request& request, unsigned unit, std::uint32_t lanes) {
    const int shift = __builtin_ctz(unit);
    std::uint64_t* last = pieces_.data();
    for_each_lane(lanes, [&](unsigned lane) { *last++ = request.addresses[lane] >> shift; });
    if (!std::is_sorted(pieces_.data(), last)) std::sort(pieces_.data(), last);
    size_ = static_cast<unsigned>(std::unique(pieces_.data(), last) - pieces_.data());
  }

  unsigned size() const { return size_; }
  const std::uint64_t* begin() const { return pieces_.data(); }
  const std::uint64_t* end() const { return pieces_.data() + size_; }

 private:
  std::array<std::uint64_t, warp_size> pieces_;  // zeroing it would take longer than all the rest
  unsigned size_ = 0;
};

// Whether no lane wants something else than the lane whose number differs by `bit`.
bool lanes_pair_up(const Request& request, unsigned bit) {
  for (unsigned lane = 0; lane < warp_size; ++lane) {
    const bool both = request.has(lane) && request.has(lane ^ bit);
    if (both && request.addresses[lane] != request.addresses[lane ^ bit]) return false;
  }
  return true;
}

// Lanes that want the same word get it together; different words in one bank take turns.
unsigned turns(const Pieces& words) {
  std::array<std::uint8_t, bank_count> wanted{};
  unsigned most = 1;
  for (const std::uint64_t word : words)
    most = std::max<unsigned>(most, ++wanted[word % bank_count]);
  return most;
}

}  // namespace

bool Request::stays_in_one_buffer() const {
  std::uint64_t differences = 0;
  for (unsigned lane = 0; lane < warp_size; ++lane) differences |= addresses[lane] ^ addresses[0];
  return buffer_of(differences) == 0;
}

bool Request::is_shifted(const Request& other, unsigned unit) const {
  const std::uint64_t shift = addresses[0] - other.addresses[0];
  if (lanes != other.lanes || (shift & (unit - 1)) != 0) return false;
  std::uint64_t differences = 0;
  for (unsigned lane = 0; lane < warp_size; ++lane)
    differences |= (addresses[lane] - other.addresses[lane]) ^ shift;
  return differences == 0;
}

SectorCost sector_cost(const Request& request, unsigned width) {
  const Pieces pieces(request, width, request.lanes);
  SectorCost cost{0, pieces.size() * width};
  std::uint64_t previous = ~std::uint64_t{0};
  std::uint64_t line_start = *pieces.begin() * width / sector_bytes;
  for (const std::uint64_t piece : pieces) {
    const std::uint64_t sector = piece * width / sector_bytes;
    // A run of sectors takes the fewest lines that can hold it, wherever it begins.
    if (sector - line_start >= line_bytes / sector_bytes) {
      ++cost.lines;
      line_start = sector;
    }
    cost.sectors += std::exchange(previous, sector) != sector ? 1 : 0;
  }
  return cost;
}

// Shared memory moves 128 bytes at a time, so it serves 8-byte accesses by half-warps and 16-byte
// ones by quarter-warps. Lanes that load in pairs take half the room.
unsigned lanes_served_together(const Request& request, unsigned width, bool pairs_lanes) {
  if (width <= bank_bytes) return warp_size;
  const unsigned lanes = bank_count * bank_bytes / width;
  return pairs_lanes && (lanes_pair_up(request, 1) || lanes_pair_up(request, 2)) ? 2 * lanes
                                                                                 : lanes;
}

unsigned bank_conflicts(const Request& request, unsigned width, bool pairs_lanes) {
  const unsigned group = lanes_served_together(request, width, pairs_lanes);
  unsigned conflicts = 0;
  for (unsigned first_lane = 0; first_lane < warp_size; first_lane += group) {
    // Wide elements are aligned, so two of them share all their banks or none.
    const std::uint32_t lanes = all_lanes >> (warp_size - group) << first_lane;
    conflicts += turns(Pieces(request, bank_bytes, request.lanes & lanes)) - 1;
  }
  return conflicts;
}

unsigned different_addresses(const Request& request) {
  return Pieces(request, 1, request.lanes).size();
}

unsigned turns_one_by_one(const Request& request) {
  std::array<unsigned, bank_count> wanted{};
  for_each_lane(request.lanes, [&](unsigned lane) {
    ++wanted[request.addresses[lane] / bank_bytes % bank_count];
  });
  return *std::max_element(wanted.begin(), wanted.end());
}

}  // namespace cudasim::counters
