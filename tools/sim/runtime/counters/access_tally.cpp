#include "access_tally.hpp"

#include <utility>

namespace cudasim::counters {
namespace {

// Most requests are the previous one, moved on by whole sectors or banks, and so cost the same.
Cost cost_of(const Operation& operation, const Request& request, const Sample& previous) {
  const unsigned unit = operation.space == Space::shared ? bank_bytes : sector_bytes;
  if (request.is_shifted(previous.request, unit)) return previous.cost;
  Cost cost;
  cost.requests = 1;
  if (operation.space == Space::shared) {
    const unsigned group = lanes_served_together(request, operation.width, operation.pairs_lanes());
    // ldmatrix takes a turn only for the matrices that it loads.
    const unsigned lanes =
        operation.matrix != MatrixAccess::none ? request.lane_count() : warp_size;
    cost.conflicts = bank_conflicts(request, operation.width, operation.pairs_lanes());
    cost.turns = cost.conflicts + (lanes + group - 1) / group;
    cost.waste = cost.conflicts;
  } else {
    const SectorCost moved = sector_cost(request, operation.width);
    cost.sectors = moved.sectors;
    cost.turns = moved.lines;
    cost.bytes_used = moved.bytes_used;
    cost.waste = moved.sectors - (moved.bytes_used + sector_bytes - 1) / sector_bytes;
  }
  return cost;
}

std::pair<std::uint64_t, unsigned> interest(const Sample& sample) {
  return {sample.cost.waste, sample.request.lane_count()};
}

void accumulate(Traffic& traffic, const Cost& cost, const Sample& worst) {
  traffic.cost.requests += cost.requests;
  traffic.cost.sectors += cost.sectors;
  traffic.cost.bytes_used += cost.bytes_used;
  traffic.cost.conflicts += cost.conflicts;
  traffic.cost.turns += cost.turns;
  traffic.cost.waste += cost.waste;
  if (interest(worst) > interest(traffic.worst)) traffic.worst = worst;
}

void add_piece(Traffic& traffic, const Operation& operation, const Request& piece,
               const WarpPlace& place) {
  Sample& last = traffic.last;
  last.cost = cost_of(operation, piece, last);
  last.place = place;
  last.request.assign(piece.lanes, piece.addresses);
  accumulate(traffic, last.cost, last);
}

}  // namespace

void AccessTally::add(const Operation& operation, const Request& request, const WarpPlace& place,
                      bool repeated) {
  Part& part = parts_[std::exchange(last_replay_, place.replay) == place.replay ? 1 : 0];
  part.always_repeated = part.always_repeated && repeated;
  add_piece(part.traffic, operation, request, place);
  // An element that is wider than its alignment takes one request for each piece.
  for (std::uint32_t done = operation.width; done < operation.bytes; done += operation.width) {
    Request piece = request;
    for (std::uint64_t& address : piece.addresses) address += done;
    add_piece(part.traffic, operation, piece, place);
  }
}

Traffic AccessTally::traffic() const {
  Traffic total;
  for (const auto& [traffic, always_repeated] : parts_) {
    if (always_repeated) continue;
    accumulate(total, traffic.cost, traffic.worst);
    if (traffic.last.place.replay >= total.last.place.replay) total.last = traffic.last;
  }
  return total;
}

}  // namespace cudasim::counters
