// What every call of the driver API has in common. The runtime's own calls do the work.
#pragma once

#include <cuda.h>

#include <string_view>

#include "api/call.hpp"
#include "memory/pages.hpp"

namespace cudasim {

// The two APIs number their errors alike.
inline cudaError_t error_of(CUresult code) { return static_cast<cudaError_t>(code); }

inline void* pointer_of(CUdeviceptr address) { return pointer_at(address); }

// Ends a program that was compiled with --own-kernels.
void require_modules_allowed();

// Reports the refusal in the driver API's words. The runtime's last error stays as it is.
CUresult refuse_driver_call(std::string_view name, const Refusal& refusal);

template <typename Body>
CUresult driver_call(std::string_view name, const Body& body, Purpose purpose = Purpose::device) {
  const RuntimeLock lock;
  try {
    const DriverCallScope scope;
    begin_call(purpose);
    require_modules_allowed();
    body();
    return CUDA_SUCCESS;
  } catch (const Refusal& refusal) {
    return refuse_driver_call(name, refusal);
  }
}

}  // namespace cudasim
