// Thrust includes this header, and uses nothing of it. The runtime's own occupancy calls are in
// cuda_runtime.h.
#pragma once
