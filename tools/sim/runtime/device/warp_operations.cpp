// Shuffles, votes and reductions among the lanes of a warp.
#include <algorithm>
#include <cstring>

#include "device/device_only.hpp"
#include "execution/position.hpp"
#include "execution/scheduler.hpp"

namespace cudasim {
namespace {

template <typename T>
std::uint64_t to_bits(T value) {
  std::uint64_t bits = 0;
  std::memcpy(&bits, &value, sizeof value);
  return bits;
}

template <typename T>
T from_bits(std::uint64_t bits) {
  T value;
  std::memcpy(&value, &bits, sizeof value);
  return value;
}

enum class Shuffle : std::uint8_t { from_lane, up, down, butterfly };

// A warp is cut into groups of `width` lanes. A lane whose source is out of reach keeps its value.
unsigned source_lane(Shuffle shuffle, unsigned lane, unsigned argument, unsigned width) {
  const unsigned first = lane & ~(width - 1);
  const unsigned end = first + width;
  argument %= limits::warp_size;
  switch (shuffle) {
    case Shuffle::from_lane:
      return first + (argument & (width - 1));
    case Shuffle::up:
      return lane >= first + argument ? lane - argument : lane;
    case Shuffle::down:
      return lane + argument < end ? lane + argument : lane;
    case Shuffle::butterfly:
      return (lane ^ argument) < end ? lane ^ argument : lane;
  }
  return lane;
}

template <typename T>
T shuffle_value(Shuffle shuffle, unsigned mask, T value, unsigned argument, int width,
                Caller caller) {
  require_kernel();
  const unsigned source =
      source_lane(shuffle, running.thread->lane(), argument, width) % limits::warp_size;
  return from_bits<T>(meet_warp({mask, to_bits(value), nullptr, 0, source}, caller));
}

// The lanes that brought the same value as this one.
template <typename T>
unsigned matching_lanes(unsigned mask, T value, Caller caller) {
  require_kernel();
  const auto fold = [](std::uint64_t lanes, const Thread& self, const Thread& other) {
    return other.request.value == self.request.value ? lanes | std::uint64_t{1} << other.lane()
                                                     : lanes;
  };
  return static_cast<unsigned>(meet_warp({mask, to_bits(value), fold}, caller));
}

struct Ballot {
  unsigned in_favour;
  unsigned against;
};

Ballot ballot(unsigned mask, int predicate, Caller caller) {
  require_kernel();
  const auto fold = [](std::uint64_t bits, const Thread& /*self*/, const Thread& other) {
    auto votes = from_bits<Ballot>(bits);
    (other.request.value != 0 ? votes.in_favour : votes.against) |= 1U << other.lane();
    return to_bits(votes);
  };
  return from_bits<Ballot>(meet_warp({mask, to_bits(predicate), fold}, caller));
}

}  // namespace
}  // namespace cudasim

// NOLINTBEGIN(bugprone-reserved-identifier, readability-identifier-naming): CUDA's names
// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are types

void __syncwarp(unsigned mask) { cudasim::ballot(mask, 0, CUDASIM_CALLER); }
unsigned __activemask() { return cudasim::ballot(0, 1, CUDASIM_CALLER).in_favour; }
unsigned __ballot_sync(unsigned mask, int predicate) {
  return cudasim::ballot(mask, predicate, CUDASIM_CALLER).in_favour;
}
int __all_sync(unsigned mask, int predicate) {
  return cudasim::ballot(mask, predicate, CUDASIM_CALLER).against == 0 ? 1 : 0;
}
int __any_sync(unsigned mask, int predicate) {
  return cudasim::ballot(mask, predicate, CUDASIM_CALLER).in_favour != 0 ? 1 : 0;
}
int __uni_sync(unsigned mask, int predicate) {
  const auto votes = cudasim::ballot(mask, predicate, CUDASIM_CALLER);
  return votes.in_favour == 0 || votes.against == 0 ? 1 : 0;
}

#define CUDASIM_DEFINE_SHUFFLE(T, name, kind, Argument)                                 \
  T name(unsigned mask, T value, Argument argument, int width) {                        \
    return cudasim::shuffle_value(cudasim::Shuffle::kind, mask, value, argument, width, \
                                  CUDASIM_CALLER);                                      \
  }

#define CUDASIM_DEFINE_SHUFFLES(T)                                                        \
  CUDASIM_DEFINE_SHUFFLE(T, __shfl_sync, from_lane, int)                                  \
  CUDASIM_DEFINE_SHUFFLE(T, __shfl_up_sync, up, unsigned)                                 \
  CUDASIM_DEFINE_SHUFFLE(T, __shfl_down_sync, down, unsigned)                             \
  CUDASIM_DEFINE_SHUFFLE(T, __shfl_xor_sync, butterfly, int)                              \
  unsigned __match_any_sync(unsigned mask, T value) {                                     \
    return cudasim::matching_lanes(mask, value, CUDASIM_CALLER);                          \
  }                                                                                       \
  unsigned __match_all_sync(unsigned mask, T value, int* predicate) {                     \
    const unsigned present = cudasim::ballot(mask, 1, CUDASIM_CALLER).in_favour;          \
    *predicate = cudasim::matching_lanes(mask, value, CUDASIM_CALLER) == present ? 1 : 0; \
    return *predicate != 0 ? mask : 0;                                                    \
  }
CUDASIM_SHUFFLED_TYPES(CUDASIM_DEFINE_SHUFFLES)

#define CUDASIM_DEFINE_REDUCTION(T, name, neutral, expression)                         \
  T __reduce_##name##_sync(unsigned mask, T value) {                                   \
    using namespace cudasim;                                                           \
    require_kernel();                                                                  \
    const auto fold = [](std::uint64_t so_far, const Thread&, const Thread& other) {   \
      const T a = from_bits<T>(so_far);                                                \
      const T b = from_bits<T>(other.request.value);                                   \
      return to_bits<T>(expression);                                                   \
    };                                                                                 \
    return from_bits<T>(                                                               \
        meet_warp({mask, to_bits(value), fold, to_bits<T>(neutral)}, CUDASIM_CALLER)); \
  }
CUDASIM_DEFINE_REDUCTION(int, add, 0, static_cast<unsigned>(a) + b)
CUDASIM_DEFINE_REDUCTION(int, min, value, std::min(a, b))
CUDASIM_DEFINE_REDUCTION(int, max, value, std::max(a, b))
CUDASIM_DEFINE_REDUCTION(unsigned, add, 0, a + b)
CUDASIM_DEFINE_REDUCTION(unsigned, min, value, std::min(a, b))
CUDASIM_DEFINE_REDUCTION(unsigned, max, value, std::max(a, b))
CUDASIM_DEFINE_REDUCTION(unsigned, and, value, (a & b))
CUDASIM_DEFINE_REDUCTION(unsigned, or, value, a | b)
CUDASIM_DEFINE_REDUCTION(unsigned, xor, 0, a ^ b)

// NOLINTEND(bugprone-macro-parentheses)
// NOLINTEND(bugprone-reserved-identifier, readability-identifier-naming)
