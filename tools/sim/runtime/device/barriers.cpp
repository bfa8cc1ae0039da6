// Barriers, fences and the other device functions that neither warps nor atomics cover.
#include "base/findings.hpp"
#include "checks/visits.hpp"
#include "device/device_only.hpp"
#include "execution/position.hpp"
#include "execution/scheduler.hpp"
#include "report/ending.hpp"

namespace cudasim {
namespace {

BarrierVotes barrier(int predicate, Caller caller) {
  require_kernel();
  return wait_at_barrier(predicate != 0, caller);
}

long long cycles = 0;

}  // namespace

[[gnu::noinline]] void refuse_call_from_host() {
  report_always(FindingKind::crash, calling_site(),
                {"host code calls a function that exists only on the device",
                 {},
                 "Call it from a kernel, and launch that with <<<grid, block>>>."});
  end_as_crashed();
}

}  // namespace cudasim

// NOLINTBEGIN(bugprone-reserved-identifier, readability-identifier-naming): CUDA's names

// Flattened: after a change of fiber, every return is mispredicted.
[[gnu::flatten]] void __syncthreads() { cudasim::barrier(0, CUDASIM_CALLER); }

int __syncthreads_count(int predicate) {
  return static_cast<int>(cudasim::barrier(predicate, CUDASIM_CALLER).in_favour);
}

int __syncthreads_or(int predicate) {
  return cudasim::barrier(predicate, CUDASIM_CALLER).in_favour != 0 ? 1 : 0;
}

int __syncthreads_and(int predicate) {
  const cudasim::BarrierVotes votes = cudasim::barrier(predicate, CUDASIM_CALLER);
  return votes.in_favour == votes.threads ? 1 : 0;
}

void __threadfence() { cudasim::publish_accesses(); }
void __threadfence_block() { cudasim::publish_accesses(); }
void __threadfence_system() { cudasim::publish_accesses(); }

// There is no device time to tell. The count only rises, so that loops which wait on it end.
long long clock64() { return cudasim::cycles += 1000; }
void __nanosleep(unsigned nanoseconds) { cudasim::cycles += nanoseconds; }

void __trap() {
  using namespace cudasim;
  require_kernel();
  report(FindingKind::assertion, calling_site(), [] {
    return Explanation{"the kernel stops itself with __trap()",
                       {describe_position()},
                       "Find out why the thread comes here."};
  });
  stop_kernel(cudaErrorLaunchFailure);
}

// NOLINTEND(bugprone-reserved-identifier, readability-identifier-naming)
