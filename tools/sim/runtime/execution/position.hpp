// The variables through which a thread learns who it is. Programs see them as constants.
#pragma once

#define CUDASIM_DEFINES_POSITION
#include "cudasim/device_builtins.h"

// NOLINTBEGIN(readability-identifier-naming): CUDA's names
extern uint3 threadIdx, blockIdx, blockDim, gridDim;
// NOLINTEND(readability-identifier-naming)
