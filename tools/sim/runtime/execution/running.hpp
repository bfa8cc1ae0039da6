// The kernel that is running now, its present block, and that block's threads.
#pragma once

#include <array>
#include <cstdint>
#include <string>

#include "base/device_limits.hpp"
#include "observer.hpp"
#include "streams/timeline.hpp"

namespace cudasim {

// What this host thread's instrumented code is. Test observers run muted.
enum class Mode : std::uint8_t { host, kernel, muted };
[[gnu::tls_model("initial-exec")]] inline thread_local Mode mode = Mode::host;

class ModeScope {
 public:
  explicit ModeScope(Mode inner) : outer_(mode) { mode = inner; }
  ModeScope(const ModeScope&) = delete;
  ModeScope& operator=(const ModeScope&) = delete;
  ~ModeScope() { mode = outer_; }

 private:
  Mode outer_;
};

// Where instrumented code called the runtime from.
struct Caller {
  const void* pc;
  const void* frame;
};

// A macro, because it must be evaluated in the function that the program calls.
#define CUDASIM_CALLER                            \
  (::cudasim::Caller{__builtin_return_address(0), \
                     *static_cast<void* const*>(__builtin_frame_address(0))})

enum class ThreadState : std::uint8_t { ready, at_barrier, at_warp_meeting, polling, ended };

// A place in the program, as reached through one call of its function.
struct CodePlace {
  const void* pc = nullptr;
  const void* called_from = nullptr;

  CodePlace() = default;
  explicit CodePlace(Caller caller)
      : pc(caller.pc), called_from(static_cast<const void* const*>(caller.frame)[1]) {}
};

struct Thread;

// A lane's part in a shuffle, a vote or __syncwarp.
struct WarpRequest {
  std::uint32_t mask = 0;  // 0 meets whichever lanes come to the same place
  std::uint64_t value = 0;
  // Folds each present lane into this lane's result. Without it, the result is `source`'s value.
  std::uint64_t (*fold)(std::uint64_t result, const Thread& self, const Thread& other) = nullptr;
  std::uint64_t result = 0;
  unsigned source = 0;
};

struct Thread {
  uint3 index{};
  unsigned linear = 0;
  ThreadState state = ThreadState::ready;
  unsigned fiber = 0;
  SiteId waiting_at = 0;
  CodePlace barrier;                // the last that it came to
  CodePlace last_write;             // since its last barrier
  std::uint32_t warp_meetings = 0;  // the warp's count when this lane last took part in one
  SiteId undefined_from = 0;        // a shuffle that gave it the value of a lane that had ended
  std::uintptr_t polled = 0;
  WarpRequest request;

  unsigned lane() const { return linear % limits::warp_size; }
  unsigned warp() const { return linear / limits::warp_size; }
};

struct Running {
  const KernelCall* call = nullptr;
  LaunchShape shape;
  OperationId operation = 0;
  const Clock* clock = nullptr;  // what has ended before this kernel starts
  std::size_t shared_limit = 0;
  KernelObserver* observer = nullptr;
  cudaError_t error = cudaSuccess;  // with which a kernel was stopped; no other runs after that

  std::uint64_t block = 0;  // linear, within the grid
  // These two never repeat in a program. A phase is a block's stretch between two barriers.
  std::uint64_t block_serial = 0;
  std::uint64_t phase_serial = 0;

  unsigned thread_count = 0;
  Thread* thread = nullptr;
  std::array<Thread, limits::threads_per_block> threads;
};

inline Running running;

inline bool device_has_failed() { return running.error != cudaSuccess; }

// "in kernel add<<<4, 256>>>, block 3, thread 232"
inline std::string describe_position(const Thread& thread = *running.thread) {
  return "in " + describe_kernel(running.call->name, running.shape) + ", " +
         describe_thread(running.shape, running.block, thread.linear);
}

// The same, where host code may be running instead.
inline std::string describe_who_runs() {
  return mode == Mode::kernel ? describe_position() : "in host code";
}

}  // namespace cudasim
