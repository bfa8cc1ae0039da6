// The driver API is not simulated, but many programs include its header and use only the runtime.
#pragma once

#include <stdint.h>

#include "cuda_runtime.h"
#include "cudasim/tensor_map.h"

#define CUDA_VERSION CUDART_VERSION
