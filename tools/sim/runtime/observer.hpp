// How the counters hear of what kernels do.
#pragma once

#include <cstddef>
#include <cstdint>
#include <nlohmann/json_fwd.hpp>

#include "launch.hpp"
#include "sites.hpp"

namespace cudasim {

enum class Space : std::uint8_t { global, shared, constant };
enum class AccessKind : std::uint8_t { load, store, atomic };

struct ObservedAccess {
  CodeSite* site;
  unsigned thread;       // linear, within the block
  std::uint32_t buffer;  // its id in the report
  std::size_t offset;    // from the buffer's start, which a GPU aligns to 256 bytes
  std::uint32_t bytes;
  Space space;
  AccessKind kind;
  std::uintptr_t buffer_begin;
  std::size_t buffer_bytes;
};

// Blocks run one after another. Within a block, a thread runs until it ends or has to wait.
// A block of a cooperative launch ends here when it pauses, and later begins again.
class KernelObserver {
 public:
  virtual ~KernelObserver() = default;

  virtual void begin_launch(const KernelCall& call, const LaunchShape& shape, SiteId site) = 0;
  virtual void begin_block(std::uint64_t linear) = 0;
  virtual void access(const ObservedAccess& access) = 0;
  // Only code that was compiled for counting tells of the next three. A turn's steps are the basic
  // blocks of its loop, and the calls are those that could not be inlined.
  virtual void loop_turn(unsigned thread, CodeSite& loop_end, std::size_t steps) = 0;
  virtual void enter_call(unsigned thread, CodeSite& call) = 0;
  virtual void leave_call(unsigned thread) = 0;
  // The lanes of a warp have met, as at a shuffle or __syncwarp, and are about to go on.
  virtual void warp_met(unsigned warp, std::uint32_t lanes, CodeSite& site) = 0;
  // Every live thread of the block has reached __syncthreads, and is about to go on.
  virtual void block_met(CodeSite& site) = 0;
  virtual void threads_ended(unsigned first, unsigned end) = 0;
  virtual void end_block() = 0;
  virtual void end_launch() = 0;

  // The next three are only for the counters. The first needs code that counts its work.
  virtual void enter_region(unsigned /*thread*/, CodeSite& /*start*/) {}
  virtual void multiplied(CodeSite& /*on_tensor_cores*/, std::uint64_t /*flops*/) {}
  // Before the end of a launch: the blocks that it was told of stand for all.
  virtual void counted_a_sample() {}

  // The report's "kernels" array.
  virtual nlohmann::json kernels() const = 0;
};

}  // namespace cudasim
