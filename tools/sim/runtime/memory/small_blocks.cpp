#include "memory/small_blocks.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <atomic>
#include <deque>

#include "base/immortal.hpp"
#include "memory/address_space.hpp"

namespace cudasim::small_blocks {
namespace {

constexpr unsigned cell_to_block_shift = 4;

std::size_t stretch_bytes() { return arena::scaled(most_stretch_bytes); }

// Left empty at both ends of a stretch, so that a far miss still names a block of that stretch.
std::size_t stretch_margin() { return stretch_bytes() / 16; }

std::uintptr_t area_begin() { return arena::range.end() - arena::scaled(most_area_bytes); }

// The cells for one size of block.
class Stretch {
 public:
  void lay_out(std::size_t number) {
    cell_shift_ = smallest_shift + number + cell_to_block_shift;
    first_cell_ = area_begin() + number * stretch_bytes() + stretch_margin();
  }

  Buffer& take() {
    const bool is_full = used_ == capacity();
    if (freed_.size() <= quarantined && !is_full) return add_cell();
    if (freed_.empty()) {
      stop_at_our_limit(fmt::format(
          "kernels hold {} blocks of up to {} bytes from malloc or new, which is as many as the "
          "simulator has address space for",
          capacity(), cell_bytes() >> cell_to_block_shift));
    }
    Buffer& oldest = *freed_.front();
    freed_.pop_front();
    return oldest;
  }

  void give_back(Buffer& block) {
    discard_pages(cell_of(block), cell_bytes());
    freed_.push_back(&block);
  }

  Buffer* owner(std::uintptr_t address) const {
    const std::size_t used = used_;
    if (used == 0) return nullptr;
    const std::size_t cell = (std::max(address, first_cell_) - first_cell_) >> cell_shift_;
    return records_[std::min(cell, used - 1)];
  }

 private:
  std::size_t cell_bytes() const { return std::size_t{1} << cell_shift_; }
  std::size_t capacity() const { return (stretch_bytes() - 2 * stretch_margin()) >> cell_shift_; }

  // Overruns are commoner than negative indices, so most of the empty room comes after the block.
  std::size_t block_offset() const { return cell_bytes() / 4; }
  std::uintptr_t cell_of(const Buffer& block) const { return block.begin - block_offset(); }

  Buffer& add_cell() {
    if (!records_) records_ = zeroed_array<Buffer*>(capacity());
    const std::uintptr_t cell = first_cell_ + used_ * cell_bytes();
    open_up_to(cell + cell_bytes() + arena::slack);
    Buffer& record = new_buffer_record(cell + block_offset());
    records_[used_] = &record;
    ++used_;
    return record;
  }

  // The open pages of a stretch are all one mapping.
  void open_up_to(std::uintptr_t end) {
    constexpr std::size_t step = std::size_t{16} << 20;
    for (; first_cell_ - step + open_bytes_ < end; open_bytes_ += step) {
      if (!open_sparse_pages(first_cell_ - step + open_bytes_, step))
        stop_at_our_limit(why_pages_are_refused());
    }
  }

  std::uintptr_t first_cell_ = 0;
  std::size_t cell_shift_ = 0;
  std::size_t open_bytes_ = 0;
  ZeroedArray<Buffer*> records_;  // by cell; they never move, as `owner` takes no lock
  std::atomic<std::size_t> used_ = 0;
  std::deque<Buffer*> freed_;  // oldest first
};

struct Stretches {
  std::array<Stretch, stretch_count> by_size;

  Stretches() {
    for (std::size_t number = 0; number < stretch_count; ++number) by_size[number].lay_out(number);
  }
};

Stretch& stretch_at(std::uintptr_t address) {
  const std::size_t unscaled_offset = (address - area_begin()) << arena::halvings;
  return immortal<Stretches>().by_size[unscaled_offset / most_stretch_bytes];
}

}  // namespace

Buffer& take_cell(std::size_t bytes) {
  unsigned shift = smallest_shift;
  while (std::size_t{1} << shift < bytes) ++shift;
  return immortal<Stretches>().by_size[shift - smallest_shift].take();
}

void give_back_cell(Buffer& block) { stretch_at(block.begin).give_back(block); }

[[gnu::noinline]] Buffer* owner(std::uintptr_t address) {
  return address >= area_begin() ? stretch_at(address).owner(address) : nullptr;
}

}  // namespace cudasim::small_blocks
