// Hopper's barriers in shared memory, which count bytes as well as threads, and its clusters.
#pragma once

#include <cstdint>

#include "../../common/tensor_core.cuh"

// A phase ends when enough threads have arrived and all the announced bytes have come. The next
// phase then begins by itself.
class PhaseBarrier {
 public:
  __device__ void set_up(unsigned arrivals) {
    asm volatile("mbarrier.init.shared.b64 [%0], %1;" ::"r"(address()), "r"(arrivals) : "memory");
  }

  __device__ void arrive_and_expect(unsigned bytes) {
    asm volatile("mbarrier.arrive.expect_tx.shared.b64 _, [%0], %1;" ::"r"(address()), "r"(bytes)
                 : "memory");
  }

  // Arrives at the barrier that has this one's place in the given block of the cluster.
  __device__ void arrive_in(unsigned block) {
    asm volatile(
        "{ .reg .b32 there;"
        "  mapa.shared::cluster.u32 there, %0, %1;"
        "  mbarrier.arrive.shared::cluster.b64 _, [there]; }" ::"r"(address()),
        "r"(block)
        : "memory");
  }

  // Waits for the end of a phase. They count from 0, and only odd or even matters.
  __device__ void wait_for(unsigned phase) {
    while (!has_ended(phase)) continue;
  }

  __device__ bool has_ended(unsigned phase) {
    unsigned answer = 0;
    asm volatile(
        "{ .reg .pred ended;"
        "  mbarrier.try_wait.parity.shared.b64 ended, [%1], %2;"
        "  selp.u32 %0, 1, 0, ended; }"
        : "=r"(answer)
        : "r"(address()), "r"(phase % 2)
        : "memory");
    return answer != 0;
  }

  __device__ unsigned address() const { return shared_address(&state_); }

 private:
  std::uint64_t state_;
};

// __syncthreads() for all the blocks of a cluster.
__device__ inline void sync_cluster() {
  asm volatile("barrier.cluster.arrive; barrier.cluster.wait;" ::: "memory");
}
