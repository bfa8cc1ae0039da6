#include "execution/fibers.hpp"

#include <memory>
#include <new>
#include <utility>

#include "base/settings.hpp"

namespace cudasim {
namespace {

namespace context = boost::context;

// On x86 a large frame touches each of its pages. Elsewhere it could leap over a narrow guard.
#if defined(__x86_64__)
constexpr std::size_t longest_leap = std::size_t{128} << 10;
#else
constexpr std::size_t longest_leap = limits::stack_bytes;
#endif

// An odd number of pages, or all stacks would compete for the same few entries of the TLB.
std::size_t guard_bytes() { return longest_leap + page_size(); }
std::size_t stack_pitch() { return limits::stack_bytes + guard_bytes(); }

struct GivenStack {
  context::stack_context stack;

  context::stack_context allocate() const { return stack; }
  static void deallocate(context::stack_context& /*stack*/) {}
};

}  // namespace

std::size_t Fibers::room_bytes() { return most_fibers * stack_pitch(); }

context::stack_context Fibers::stack_of(unsigned fiber) {
  const std::uintptr_t bottom = room_ + fiber * stack_pitch() + guard_bytes();
  if (fiber > opened_) {
    if (!open_pages(bottom, limits::stack_bytes)) give_up(why_pages_are_refused().c_str());
    opened_ = fiber;
  }
  // Likewise for the cache's sets. Boost aligns the top to 256 bytes.
  const std::size_t stagger = std::size_t{fiber % 13} * 256;
  context::stack_context stack;
  stack.size = limits::stack_bytes - stagger;
  stack.sp = pointer_at(bottom + stack.size);
  return stack;
}

void Fibers::keep_previous(context::fiber&& fiber) {
  new (&suspended_[previous_].fiber) context::fiber(std::move(fiber));
}

unsigned Fibers::take() {
  if (spare_count_ != 0) return spare_[--spare_count_];
  const unsigned fiber = ++created_;
  new (&suspended_[fiber].fiber) context::fiber(std::allocator_arg, GivenStack{stack_of(fiber)},
                                                [this](context::fiber&& from) {
                                                  keep_previous(std::move(from));
                                                  body_();
                                                  return context::fiber();
                                                });
  return fiber;
}

void Fibers::switch_to(unsigned fiber) {
  if (fiber == current_) return;
  previous_ = std::exchange(current_, fiber);
  keep_previous(std::move(suspended_[fiber].fiber).resume());
}

}  // namespace cudasim
