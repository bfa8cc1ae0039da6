// Only one kernel thread runs at a time, so an atomic is a checked read and write.
#include <algorithm>
#include <type_traits>

#include "checks/kernel_access.hpp"
#include "checks/thread_memory.hpp"
#include "device/device_only.hpp"
#include "execution/position.hpp"
#include "execution/scheduler.hpp"

namespace cudasim {
namespace {

enum class Atomic : std::uint8_t {
  Add,
  Sub,
  Inc,
  Dec,
  Exch,
  Min,
  Max,
  And,
  Or,
  Xor
};  // NOLINT(readability-identifier-naming)

template <Atomic Operation, typename T>
T combine(T old, T value) {
  if constexpr (Operation == Atomic::Exch) {
    return value;
  } else if constexpr (std::is_floating_point_v<T>) {
    return old + value;
  } else {
    const auto wrapping = static_cast<std::make_unsigned_t<T>>(old);
    switch (Operation) {
      case Atomic::Add:
        return wrapping + value;
      case Atomic::Sub:
        return wrapping - value;
      case Atomic::Inc:
        return old >= value ? 0 : wrapping + 1;
      case Atomic::Dec:
        return old == 0 || old > value ? value : wrapping - 1;
      case Atomic::Min:
        return std::min(old, value);
      case Atomic::Max:
        return std::max(old, value);
      case Atomic::And:
        return old & value;
      case Atomic::Or:
        return old | value;
      default:
        return old ^ value;
    }
  }
}

template <typename T, typename Update>
T update_atomically(T* target, Manner manner, Caller caller, Update update) {
  require_kernel();
  const std::uintptr_t address = address_of(target);
  if (address % sizeof(T) != 0) stop_at_misaligned_access(address, sizeof(T), caller);
  if (fibers::stacks.holds(address)) {
    report_atomic_on_local(caller);
  } else {
    check_kernel_access(
        {address, sizeof(T), AccessKind::atomic, manner, Alignment::natural, caller});
  }
  const T old = *target;
  *target = update(old);
  if (*target != old) {
    fruitless_polls = 0;
  } else {
    poll(address, site_at(caller.pc));
  }
  return old;
}

template <Atomic Operation, typename T>
T apply_atomically(T* target, T value, Caller caller) {
  // A maximum that stays as it is has done its work, and is not waiting for anything.
  if (Operation == Atomic::Min || Operation == Atomic::Max) fruitless_polls = 0;
  return update_atomically(target, Operation == Atomic::Exch ? Manner::handover : Manner::atomic,
                           caller, [value](T old) { return combine<Operation>(old, value); });
}

template <typename T>
T compare_and_swap(T* target, T expected, T value, Caller caller) {
  return update_atomically(target, Manner::handover, caller,
                           [=](T old) { return old == expected ? value : old; });
}

}  // namespace
}  // namespace cudasim

// NOLINTBEGIN(bugprone-macro-parentheses, readability-identifier-naming): types, and CUDA's names

#define CUDASIM_DEFINE_SCOPED_ATOMIC(Name, scope, T)                                         \
  T atomic##Name##scope(T* address, T value) {                                               \
    return cudasim::apply_atomically<cudasim::Atomic::Name>(address, value, CUDASIM_CALLER); \
  }
#define CUDASIM_DEFINE_ATOMIC(Name, T)          \
  CUDASIM_DEFINE_SCOPED_ATOMIC(Name, , T)       \
  CUDASIM_DEFINE_SCOPED_ATOMIC(Name, _block, T) \
  CUDASIM_DEFINE_SCOPED_ATOMIC(Name, _system, T)
CUDASIM_ATOMICS(CUDASIM_DEFINE_ATOMIC)

#define CUDASIM_DEFINE_SCOPED_CAS(scope, T)                                     \
  T atomicCAS##scope(T* address, T expected, T value) {                         \
    return cudasim::compare_and_swap(address, expected, value, CUDASIM_CALLER); \
  }
#define CUDASIM_DEFINE_CAS(T)          \
  CUDASIM_DEFINE_SCOPED_CAS(, T)       \
  CUDASIM_DEFINE_SCOPED_CAS(_block, T) \
  CUDASIM_DEFINE_SCOPED_CAS(_system, T)
CUDASIM_CAS_TYPES(CUDASIM_DEFINE_CAS)

// NOLINTEND(bugprone-macro-parentheses, readability-identifier-naming)
