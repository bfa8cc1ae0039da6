// `__shared__`, `__device__`, `__constant__` and `__managed__` variables, as buffers.
#pragma once

#include "memory/buffer.hpp"

namespace cudasim {

// Behind every `extern __shared__` array. Each launch gives it its size.
Buffer& dynamic_shared_buffer();

}  // namespace cudasim
