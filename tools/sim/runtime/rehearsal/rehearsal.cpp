#include "rehearsal/rehearsal.hpp"

#include <algorithm>
#include <array>
#include <cstring>
#include <map>
#include <nlohmann/json.hpp>
#include <unordered_set>
#include <utility>

#include "base/immortal.hpp"
#include "execution/scheduler.hpp"
#include "execution/work_limit.hpp"
#include "memory/address_space.hpp"
#include "rehearsal/coverage.hpp"
#include "rehearsal/scout.hpp"
#include "rehearsal/stand_in.hpp"

namespace cudasim::rehearsal {
namespace {

// An event is an access or a basic block of a loop. Pages count because touching one takes real
// memory.
struct Effort {
  std::size_t events;
  std::size_t pages;

  bool exceeds(const Effort& limit) const { return events > limit.events || pages > limit.pages; }
};

constexpr Effort most_for_a_block{300'000, 512};
constexpr Effort most_before_a_launch{2'000'000, 4096};
constexpr std::int64_t most_steps_in_a_stretch = 8'000'000;
constexpr std::size_t page_bytes = 4096;  // not page_size(): a verdict is the same everywhere
constexpr std::size_t largest_real_transfer = std::size_t{128} << 10;
constexpr std::size_t rehearsed_device_bytes = std::size_t{2} << 40;

// The others can come of data that is all zeros, or need checks that a rehearsal leaves out.
constexpr std::array kinds_passed_on{FindingKind::out_of_bounds, FindingKind::array_index,
                                     FindingKind::misaligned,    FindingKind::wild_pointer,
                                     FindingKind::host_pointer,  FindingKind::failed_call,
                                     FindingKind::failed_launch, FindingKind::index_overflow,
                                     FindingKind::not_covered,   FindingKind::one_block};

// What is known of a buffer's contents.
struct Contents {
  bool is_given = false;     // to the program, and not allocated by it
  bool is_constant = false;  // the program may only read it
  bool is_result = false;
  bool is_all_zeros = true;
  bool missed_a_transfer = false;
};

class Rehearsal final : public KernelObserver {
 public:
  void begin_launch(const KernelCall& call, const LaunchShape& shape, SiteId /*site*/) override {
    require_sound_host();
    launch_ = {running.operation, shape.grid, {}, {}, {}};
    for (const PointerParameter& pointer : call.kernel->pointers) {
      if (const Buffer* buffer = find_buffer(address_of(call.argument(pointer))))
        launch_.buffers.insert(buffer->id);
    }
  }

  std::vector<std::uint64_t> blocks_to_run() {
    if (effort().exceeds(most_before_a_launch)) return {};
    launch_.scouted = scout_.explore(launch_);
    if (scout_.is_out()) return {0};
    if (launch_.scouted.has_finding) leave_stand_in(nullptr);  // the scout has passed it on
    return choose_blocks(launch_.grid);
  }

  void begin_block(std::uint64_t /*linear*/) override {
    block_ = {this_block().index, {}};
    block_limit_ = {events_ + most_for_a_block.events, pages_.size() + most_for_a_block.pages};
  }

  void access(const ObservedAccess& access) override {
    stop_on_findings();
    ++events_;
    if (access.space != Space::shared) note(access);
    if (scout_.is_out()) return block_.is_misled ? stop() : scout_.access(access);
    if (access.space != Space::shared)
      pages_.insert((all_buffers()[access.buffer - 1].begin + access.offset) / page_bytes);
    block_.is_abandoned = effort().exceeds(block_limit_);
    if (block_.is_abandoned) this_scheduler->abandon_block();
  }

  void loop_turn(unsigned /*thread*/, CodeSite& /*loop_end*/, std::size_t steps) override {
    events_ += steps;
  }

  void end_block() override {
    stop_on_findings();
    if (scout_.is_out()) scout_.end_block();
    launch_.samples.push_back(std::exchange(block_, {}));
  }

  void end_launch() override {
    const auto is_unsound = [](const Sample& block) {
      return block.is_abandoned || block.is_misled;
    };
    missed_blocks_ |= !launch_.ran_every_block() ||
                      std::any_of(launch_.samples.begin(), launch_.samples.end(), is_unsound);
    coverage_.add_launch(launch_);
  }

  void warp_met(unsigned /*warp*/, std::uint32_t /*lanes*/, CodeSite& /*site*/) override {}
  void block_met(CodeSite& /*site*/) override {}
  void enter_call(unsigned /*thread*/, CodeSite& /*call*/) override {}
  void leave_call(unsigned /*thread*/) override {}
  void threads_ended(unsigned /*first*/, unsigned /*end*/) override {}
  nlohmann::json kernels() const override { return nlohmann::json::array(); }

  void add_array(const Buffer& buffer, const RehearsedArray& array) {
    contents_[buffer.id] = {true, array.is_constant, array.must_be_covered && !array.is_constant,
                            array.values == nullptr};
    if (array.must_be_covered)
      coverage_.demand(buffer.id, buffer.bytes, array.name, array.is_constant);
  }

  // With no source, it is a fill or an upload from pageable memory.
  bool admits_transfer(const Buffer* to, const Buffer* from, bool brings_zeros, std::size_t width,
                       std::size_t rows) {
    require_sound_host();
    const bool is_made = std::max(width, page_bytes) <= largest_real_transfer / rows;
    const bool source_is_sound = from == nullptr || !is_doubtful(from->id);
    if (from != nullptr) brings_zeros = contents_[from->id].is_all_zeros;
    if (to == nullptr) {
      host_is_misled_ = !is_made || !source_is_sound;
    } else {
      Contents& target = contents_[to->id];
      target.is_all_zeros &= brings_zeros;
      target.missed_a_transfer |= !source_is_sound || (!is_made && !target.is_all_zeros);
    }
    account_for_transfer(to, from, width * rows);
    return is_made;
  }

  void host_touches(const Buffer& buffer, std::size_t bytes, bool writes) {
    stop_on_findings();
    coverage_.add_transfer(buffer.id, bytes);
    if (writes) contents_[buffer.id].is_all_zeros = false;
    host_is_misled_ |= !writes && is_doubtful(buffer.id);
  }

  [[noreturn]] void end(bool allows_one_block) {
    stop_on_findings();
    coverage_.judge(std::exchange(host_is_misled_, false), allows_one_block);
    stop();
  }

  [[noreturn]] void stop() const {
    if (findings().size() == earlier_findings_) leave_stand_in(nullptr);
    const Finding& first = findings()[earlier_findings_];
    const bool is_certain =
        !host_is_misled_ && !block_.is_misled &&
        std::count(kinds_passed_on.begin(), kinds_passed_on.end(), first.kind) != 0;
    if (scout_.is_out()) scout_.leave(is_certain ? &first : nullptr);
    leave_stand_in(is_certain ? &first : nullptr);
  }

 private:
  Effort effort() const { return {events_, pages_.size()}; }

  // Comes before all that can mislead, so that a finding is weighed as things stood at the time.
  void stop_on_findings() const {
    if (findings().size() > earlier_findings_) stop();
  }

  void require_sound_host() const {
    stop_on_findings();
    if (host_is_misled_) stop();
  }

  // A block that was not run could have written any buffer.
  bool is_doubtful(std::uint32_t buffer) {
    const Contents& contents = contents_[buffer];
    const bool kernels_may_write =
        !contents.is_constant && all_buffers()[buffer - 1].space != Space::constant;
    return contents.missed_a_transfer || (missed_blocks_ && kernels_may_write);
  }

  void note(const ObservedAccess& access) {
    const Buffer& buffer = all_buffers()[access.buffer - 1];
    launch_.buffers.insert(buffer.id);
    Use& use = block_.uses[buffer.id];
    if (use.bytes == 0 && !block_.is_misled && !block_.cooperates) use.first_offset = access.offset;
    use.bytes += access.bytes;
    use.end = std::max(use.end, access.offset + access.bytes);

    if (access.kind != AccessKind::load) contents_[buffer.id].is_all_zeros = false;
    if (access.kind == AccessKind::store) return;
    block_.is_misled |= is_doubtful(buffer.id);
    block_.cooperates |= access.kind == AccessKind::atomic || access.site->is_volatile != 0;
  }

  // What is copied into a result must itself have been computed, and that copy does not help.
  void account_for_transfer(const Buffer* to, const Buffer* from, std::size_t bytes) {
    if (to != nullptr) coverage_.add_transfer(to->id, bytes);
    if (from == nullptr) return;
    if (contents_[from->id].is_given) {
      coverage_.add_transfer(from->id, bytes);
    } else if (to != nullptr && contents_[to->id].is_result) {
      coverage_.demand(from->id, bytes, "", false);
    }
  }

  std::size_t earlier_findings_ = findings().size();
  std::map<std::uint32_t, Contents> contents_;
  Coverage coverage_;
  bool missed_blocks_ = false;
  bool host_is_misled_ = false;  // it holds a value that a full run might not give

  SampledLaunch launch_;
  Sample block_;
  Scout scout_;
  std::size_t events_ = 0;
  std::unordered_set<std::uintptr_t> pages_;
  Effort block_limit_{};
};

}  // namespace

bool begin() {
  if (!fork_stand_in()) return false;
  is_on = true;
  running.observer = &immortal<Rehearsal>();
  settings.device_bytes = rehearsed_device_bytes;
  work::allow(most_steps_in_a_stretch, work::unlimited);
  return true;
}

void* make_array(const RehearsedArray& array) {
  const BufferKind kind = array.memory == cudaMemoryTypeDevice    ? BufferKind::device
                          : array.memory == cudaMemoryTypeManaged ? BufferKind::managed
                                                                  : BufferKind::pinned;
  Buffer* buffer = allocate_buffer(kind, array.bytes);
  if (buffer == nullptr) stop();
  if (array.values != nullptr) std::memcpy(pointer_at(buffer->begin), array.values, array.bytes);
  immortal<Rehearsal>().add_array(*buffer, array);
  return pointer_at(buffer->begin);
}

void end(bool allows_one_block) { immortal<Rehearsal>().end(allows_one_block); }
void stop() { immortal<Rehearsal>().stop(); }

std::vector<std::uint64_t> blocks_to_run() { return immortal<Rehearsal>().blocks_to_run(); }

bool admits_copy(const Buffer* to, const Buffer* from, std::size_t width, std::size_t rows) {
  return immortal<Rehearsal>().admits_transfer(to, from, false, width, rows);
}

bool admits_fill(const Buffer& to, int value, std::size_t width, std::size_t rows) {
  return immortal<Rehearsal>().admits_transfer(&to, nullptr, value == 0, width, rows);
}

void host_touches(const Buffer& buffer, std::size_t bytes, bool writes) {
  immortal<Rehearsal>().host_touches(buffer, bytes, writes);
}

}  // namespace cudasim::rehearsal
