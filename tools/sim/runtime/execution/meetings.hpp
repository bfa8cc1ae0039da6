// When the threads that wait at barriers and warp operations may go on.
#pragma once

#include <array>

#include "execution/running.hpp"

namespace cudasim {

class ReadyQueue {
 public:
  bool empty() const { return first_ == end_; }
  void clear() { first_ = end_ = 0; }
  Thread& pop() { return *threads_[first_++ % threads_.size()]; }
  void push(Thread& thread) {
    thread.state = ThreadState::ready;
    threads_[end_++ % threads_.size()] = &thread;
  }

 private:
  std::array<Thread*, limits::threads_per_block> threads_{};
  unsigned first_ = 0;
  unsigned end_ = 0;
};

struct BarrierVotes {
  unsigned threads = 0;
  unsigned in_favour = 0;
};

class Meetings {
 public:
  ReadyQueue ready;

  void begin_block();
  void arrive_at_warp_meeting(Thread& thread);
  void arrive_at_barrier(Thread& thread, bool vote);

  // For when no thread can run and not all have ended. Makes at least one ready.
  void end_stall();

  // Of the barrier that was passed last.
  BarrierVotes votes() const { return last_votes_; }

 private:
  struct Warp {
    std::uint32_t waiting = 0;
    std::uint32_t meetings = 0;
  };

  std::uint32_t companions(const Thread& thread) const;
  void hold_warp_meeting(unsigned warp, std::uint32_t lanes);
  bool hold_meetings_without_ended_lanes();
  bool resume_polling_threads();
  bool hold_a_broken_meeting();
  void pass_barrier();

  std::array<Warp, limits::threads_per_block / limits::warp_size> warps_{};
  BarrierVotes votes_;
  BarrierVotes last_votes_;
};

}  // namespace cudasim
