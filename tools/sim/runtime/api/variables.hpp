// `__shared__`, `__device__`, `__constant__` and `__managed__` variables, as buffers.
#pragma once

#include <cstddef>

#include "cudasim/kernel_abi.h"
#include "sites.hpp"

namespace cudasim {

// Each compiled file calls it before the program starts, for all its variables but the shared ones
// that only kernels name. A module does when it loads.
extern "C" void cudasim_add_variable(Variable& variable);

// Gives the kernel's shared variables their addresses, and the dynamic ones the launch's size.
void prepare_shared_memory(const Kernel& kernel, std::size_t dynamic_bytes, SiteId launch);

}  // namespace cudasim
