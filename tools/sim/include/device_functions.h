// All that this header declares in the CUDA toolkit is in cuda_runtime.h here.
#pragma once

#include "cuda_runtime.h"
