#pragma once

#include "../../../common/device.cuh"
#include "../../support/catch.hpp"

// For a GPU build on a machine that has none. The simulator counts as one.
#define SKIP_WITHOUT_GPU()                                                   \
  do {                                                                       \
    const cudaError_t probed = probe_gpu();                                  \
    if (probed != cudaSuccess) SKIP_TEST("no GPU: " + why_unusable(probed)); \
  } while (false)
