// All contexts share the one device's memory and streams. They differ in what dies with them.
#pragma once

#include <functional>

#include "driver/driver_call.hpp"

namespace cudasim {

// Each refuses a call that comes too early.
void require_initialised();
void require_context();

// `release` runs when the calling thread's context is destroyed.
void tie_to_context(std::function<void()> release);

// The same for the buffer at an address, unless the program has freed it by then.
void tie_to_context(const void* pointer);

template <typename Body>
CUresult context_call(std::string_view name, const Body& body, Purpose purpose = Purpose::work) {
  const auto in_context = [&] {
    require_context();
    body();
  };
  return driver_call(name, in_context, purpose);
}

// A stream that the program made knows its context, so only the default ones need a current one.
template <typename Body>
CUresult stream_call(std::string_view name, CUstream stream, const Body& body) {
  const bool is_default =
      stream == nullptr || stream == CU_STREAM_LEGACY || stream == CU_STREAM_PER_THREAD;
  return is_default ? context_call(name, body) : driver_call(name, body, Purpose::work);
}

}  // namespace cudasim
