#include "counters.hpp"

#include <algorithm>
#include <map>
#include <nlohmann/json.hpp>
#include <set>
#include <utility>
#include <vector>

#include "access_tally.hpp"
#include "block_trace.hpp"
#include "footprint.hpp"
#include "held_values.hpp"
#include "launch_record.hpp"
#include "region_tally.hpp"
#include "warp_bytes.hpp"
#include "warp_replay.hpp"

namespace cudasim::counters {
namespace {

// Past this many lines and accesses, only the first launch of each kernel keeps its own.
constexpr std::size_t most_details = 500;

// Then equal addresses are no sign that the compiler saw the same expression twice.
bool passes_a_pointer_twice(const KernelCall& call) {
  std::set<const void*> addresses;
  for (const PointerParameter& pointer : call.kernel->pointers) {
    const void* address = call.argument(pointer);
    if (address != nullptr && !addresses.insert(address).second) return true;
  }
  return false;
}

class Counters final : public KernelObserver {
 public:
  void begin_launch(const KernelCall& call, const LaunchShape& shape, SiteId site) override {
    launches_.emplace_back();
    launch().name = call.name;
    launch().kernel = call.kernel;
    launch().site = site;
    launch().shape = shape;
    const bool is_new_kernel = kernels_seen_.insert(call.kernel).second;
    keeps_details_ = is_new_kernel || details_kept_ < most_details;
    merges_loads_ = !passes_a_pointer_twice(call);
    place_ = {};
    blocks_begun_ = 0;
    thread_count_ = shape.block.x * shape.block.y * shape.block.z;
    bytes_.resize(warp_count());
  }

  void begin_block(std::uint64_t linear) override {
    place_.block = linear;
    ++blocks_begun_;
    footprint_.begin_block();
    ended_lanes_.assign(warp_count(), 0);
  }

  void access(const ObservedAccess& access) override {
    if (launch().counts_work() && access.space == Space::global)
      footprint_.add_buffer(access.buffer, access.buffer_bytes);
    while (!trace_.access(access, launch().counts_work())) make_room();
  }

  void loop_turn(unsigned thread, CodeSite& loop_end, std::size_t /*steps*/) override {
    while (!trace_.pass(thread, loop_end, Role::loop_end)) make_room();
  }

  void enter_region(unsigned thread, CodeSite& start) override {
    while (!trace_.pass(thread, start, Role::region)) make_room();
  }

  void multiplied(CodeSite& site, std::uint64_t flops) override {
    if (launch().counts_work()) launch().sites[site_of(site)].tensor_flops += flops;
  }

  void enter_call(unsigned thread, CodeSite& call) override { trace_.enter_call(thread, call); }
  void leave_call(unsigned thread) override { trace_.leave_call(thread); }

  // The warp's other lanes may not have run yet, so the replay has to wait.
  void warp_met(unsigned warp, std::uint32_t lanes, CodeSite& site) override {
    if (static_cast<Wait>(site.wait) < Wait::in_step) ++launch().sites[site_of(site)].shuffles;
    for_each_lane(lanes, [&](unsigned lane) {
      while (!trace_.pass(warp * warp_size + lane, site, Role::warp_barrier)) make_room();
    });
  }

  void block_met(CodeSite& site) override {
    ++launch().sites[site_of(site)].barriers;
    replay_block();
    launch().delay.add(regions_.end_phase());
  }

  void threads_ended(unsigned first, unsigned end) override {
    while (first < end) {
      const unsigned warp = first / warp_size;
      const unsigned lanes = std::min(end, (warp + 1) * warp_size) - first;
      first += lanes;
      ended_lanes_[warp] += lanes;
      if (ended_lanes_[warp] == lanes_in(warp)) end_warp(warp);
    }
  }

  void end_block() override {
    // A fault stops a block before its threads have ended, and perhaps inside their calls.
    for (unsigned warp = 0; warp < warp_count(); ++warp) {
      if (ended_lanes_[warp] == lanes_in(warp)) continue;
      for (unsigned lane = 0; lane < warp_size; ++lane)
        trace_.leave_all_calls(warp * warp_size + lane);
      end_warp(warp);
    }
    launch().delay.add(regions_.end_phase());
  }

  void counted_a_sample() override { launch().counted_blocks = blocks_begun_; }

  void end_launch() override {
    trace_.close_taps();
    for (const auto& [id, tally] : std::exchange(tallies_, {})) {
      const AccessRecord access{table_[id].site(), table_[id].joined(), tally.traffic()};
      if (access.traffic.cost.requests != 0) launch().add(access);
    }
    for (const auto& [id, counts] : std::exchange(other_counts_, {}))
      launch().sites[table_[id].site()] += counts;
    regions_.move_into(launch());
    const double factor = launch().counted_blocks == 0
                              ? 1
                              : static_cast<double>(volume_of(launch().shape.grid)) /
                                    static_cast<double>(launch().counted_blocks);
    footprint_.move_into(launch(), factor);
    if (launch().counted_blocks != 0) launch().extrapolate(factor);
    for (const auto& [site, counts] : launch().sites) launch().totals += counts;
    if (!keeps_details_) {
      launch().sites.clear();
      launch().accesses = std::vector<AccessRecord>();
    }
    details_kept_ += launch().sites.size() + launch().accesses.size();
  }

  nlohmann::json kernels() const override { return to_report(launches_); }

 private:
  LaunchRecord& launch() { return launches_.back(); }
  unsigned warp_count() const { return (thread_count_ + warp_size - 1) / warp_size; }
  unsigned lanes_in(unsigned warp) const {
    return std::min(warp_size, thread_count_ - warp * warp_size);
  }

  void end_warp(unsigned warp) {
    replay_warp(warp);
    bytes_[warp].move_into(launch().buffers);
  }

  // The replay cannot wait for all lanes any longer.
  void make_room() {
    if (thread_count_ > 1) launch().approximate = true;
    replay_block();
  }

  void replay_block() {
    for (unsigned warp = 0; warp < warp_count(); ++warp) replay_warp(warp);
  }

  void replay_warp(unsigned warp) {
    place_.warp = warp;
    ++place_.replay;
    held_.clear();
    replay_.run({trace_.steps(), warp},
                [this](InstructionId id, const Request& request) { count(id, request); });
  }

  void count(InstructionId id, const Request& request) {
    const Operation& operation = table_[id].operation;
    if (operation.role == Role::warp_barrier) held_.clear();
    CodeSite& site = *table_[id].key.site;
    if (operation.role == Role::region) regions_.enter(*site.region, place_.warp, request.lanes);
    if (operation.role != Role::access) return;
    bytes_[place_.warp].add(operation, request);
    if (launch().counts_work()) count_work(id, request);
    if (operation.space == Space::constant) return;
    const bool repeated = merges_loads_ && held_.repeats(id, operation, request);
    if (operation.kind == AccessKind::atomic) {
      Counts& counts = other_counts_[id];
      (operation.space == Space::global ? counts.global_atomics : counts.shared_atomics) +=
          request.lane_count();
    } else if (site.joined_bytes <= operation.bytes) {
      tallies_[id].add(operation, request, place_, repeated);
    } else if (request.first_address() % site.joined_bytes == 0) {
      tallies_[id].add(table_[id].joined(), request, place_, repeated);
    }
  }

  void count_work(InstructionId id, const Request& request) {
    const Operation& operation = table_[id].operation;
    if (operation.space == Space::constant) {
      if (const unsigned turns = different_addresses(request); turns > 1)
        other_counts_[id].constant_conflicts += turns - 1;
    } else if (operation.kind == AccessKind::atomic) {
      const bool combines_lanes = table_[id].key.site->combines_lanes != 0;
      Counts& counts = other_counts_[id];
      if (!combines_lanes)
        counts.atomic_collisions += request.lane_count() - different_addresses(request);
      if (operation.space == Space::global) {
        counts.atomic_sectors += footprint_.update(request, combines_lanes);
        regions_.miss(place_.warp);
      } else {
        counts.shared_atomic_turns += combines_lanes
                                          ? 1 + bank_conflicts(request, bank_bytes, false)
                                          : turns_one_by_one(request);
      }
    } else if (operation.space == Space::global && operation.kind == AccessKind::store) {
      footprint_.write(request, operation.bytes);
    } else if (operation.space == Space::global) {
      const unsigned fetched = footprint_.read(request, operation.bytes);
      if (fetched != 0) other_counts_[id].fetched_sectors += fetched;
      if (fetched != 0 || operation.is_volatile) regions_.miss(place_.warp);
    }
  }

  InstructionTable table_;
  std::vector<LaunchRecord> launches_;
  std::set<const Kernel*> kernels_seen_;
  std::size_t details_kept_ = 0;

  // Of the present launch.
  bool keeps_details_ = true;
  bool merges_loads_ = true;
  unsigned thread_count_ = 0;
  std::uint64_t blocks_begun_ = 0;
  std::map<InstructionId, AccessTally> tallies_;
  std::map<InstructionId, Counts> other_counts_;
  RegionTally regions_;
  Footprint footprint_;

  // Of the present block.
  BlockTrace trace_{table_};
  std::vector<WarpBytes> bytes_;
  std::vector<unsigned> ended_lanes_;
  WarpPlace place_;
  WarpReplay replay_{table_};
  HeldValues held_;
};

}  // namespace
}  // namespace cudasim::counters

std::unique_ptr<cudasim::KernelObserver> cudasim::make_counters() {
  return std::make_unique<counters::Counters>();
}
