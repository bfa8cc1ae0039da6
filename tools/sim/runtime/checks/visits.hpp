// What the stamps in a buffer's history mean, and whether one may overlap the running thread.
//
// A visit is one instruction, run by one block in one phase. A stamp is a visit's number and a
// thread. Numbers only rise, so comparing one with a few marks tells its launch, block and phase.
#pragma once

#include <cstdint>

#include "checks/access.hpp"
#include "memory/buffer.hpp"

namespace cudasim {

struct Visit {
  std::uint64_t block;
  OperationId operation;
  SiteId site;
  std::uint32_t warp_meetings;
  Manner manner;
  bool writes;
};

const Visit& visit_of(Stamp stamp);
inline unsigned thread_of(Stamp stamp) { return stamp % limits::threads_per_block; }

// The running thread's stamp for an access.
Stamp stamp_now(SiteId site, Manner manner, bool writes);

// Whether nothing orders an earlier access before the one that `stamp_now` was last called for.
bool is_concurrent(Stamp earlier, const Buffer& buffer);

// Threads can order their accesses with a fence and a flag. That is followed loosely, so as never
// to raise a false alarm: all that came before any fence precedes a block that has read a flag
// since.
void publish_accesses();
void receive_published_accesses();

}  // namespace cudasim
