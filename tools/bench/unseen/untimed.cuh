// Included ahead of a stage, this leaves out its timing. It then makes the same launches on a GPU
// as on the simulator, and Nsight Compute is spared thousands of repeats.
#pragma once

#include "../../../common/measure.cuh"

#define report_speed(...) static_cast<void>(0)
#define report_rate(...) static_cast<void>(0)
