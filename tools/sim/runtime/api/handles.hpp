// The streams and events that the program holds.
#pragma once

#include <chrono>
#include <cstddef>

#include "api/call.hpp"

namespace cudasim {

struct Event {
  bool is_timed = true;
  Milestone recorded{};
  std::chrono::steady_clock::time_point time{};
};

cudaStream_t create_stream(bool blocking);
cudaEvent_t create_event(bool is_timed);

// All four refuse a handle that was never created, or has been destroyed.
Stream& stream_of(cudaStream_t handle);
Event& event_of(cudaEvent_t handle);
void destroy(cudaStream_t handle);
void destroy(cudaEvent_t handle);

std::size_t live_handles();
void destroy_all_handles();

}  // namespace cudasim
