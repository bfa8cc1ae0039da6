// Loaded modules, and the kernels and variables that a program looks up in them.
#pragma once

#include <cuda.h>

#include "cudasim/kernel_abi.h"

namespace cudasim {

// The runtime knows the kernel by this record's address. Refuses one whose module is gone.
const Kernel& kernel_of(CUfunction function);

}  // namespace cudasim
