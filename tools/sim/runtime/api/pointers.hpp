// What the runtime makes of a pointer that the host hands it.
#pragma once

#include "memory/buffer.hpp"

namespace cudasim {

// Null for pageable host memory, which is also what a symbol's name means in host code.
Buffer* buffer_behind(const void* pointer);

// Refuses anything but a `__device__`, `__constant__` or `__managed__` variable.
Buffer& symbol_at(const void* symbol);

}  // namespace cudasim
