#pragma once

#include "execution/running.hpp"

namespace cudasim {

// Ends a program whose host code calls a device function, which nvcc would not have compiled.
[[noreturn]] void refuse_call_from_host();

inline void require_kernel() {
  if (mode != Mode::kernel) refuse_call_from_host();
}

}  // namespace cudasim
