// What the runtime knows of a kernel apart from its launches.
#pragma once

#include <cstddef>

namespace cudasim {

// The dynamic shared memory that cudaFuncSetAttribute has allowed a kernel, or else the usual
// limit. A null kernel is one that the launch could not name: it gets the most that any was
// allowed.
std::size_t dynamic_shared_limit(const void* kernel);

}  // namespace cudasim
