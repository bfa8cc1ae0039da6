// The callbacks that a test harness has set through cudasim/inspect.h.
#pragma once

#include <cstddef>

#include "execution/running.hpp"

namespace cudasim {

inline void (*copy_observer)(const void* host_bytes, std::size_t count, bool to_device) = nullptr;
inline void (*print_observer)(const char* text, std::size_t thread) = nullptr;

template <typename Observer, typename... Arguments>
void notify(Observer observer, Arguments... arguments) {
  if (observer == nullptr) return;
  const ModeScope muted(Mode::muted);
  observer(arguments...);
}

}  // namespace cudasim
