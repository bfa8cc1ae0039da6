// nvcc compiles a file twice, with and without __CUDA_ARCH__. The simulator needs both in one.
#pragma once

#include <string>

#include "source.hpp"

namespace cudasim::compiler {

// Returns the device's text in which, wherever the two differ, a host function has the host's body
// and a `__host__ __device__` function has both, and chooses when it is called.
std::string merge_host_bodies(const Source& device, const Source& host);

}  // namespace cudasim::compiler
