// What the runtime knows of a kernel apart from its launches.
#pragma once

#include <cstddef>
#include <functional>
#include <optional>

#include "cudasim/kernel_abi.h"

namespace cudasim {

struct KnownKernel {
  const Kernel* compiled;
  std::optional<std::size_t> allowed_shared_bytes;  // by cudaFuncSetAttribute

  // For a launch's third parameter.
  std::size_t dynamic_shared_limit() const;
};

// A compiled file calls it for its kernels before the program starts, and a module as it loads.
extern "C" void cudasim_add_kernel(const void* address, const Kernel& kernel);

// From the address that the kernel's name has in host code. Refuses any other.
KnownKernel& kernel_at(const void* address);
bool is_kernel(const void* address);

// On one multiprocessor. Only threads and shared memory limit it. It is 0 for a launch that would
// fail.
int resident_blocks(const KnownKernel& known, int block_size, std::size_t dynamic_bytes);

// The largest block of those that fill a multiprocessor best, and the grid that fills the device.
void choose_launch(int& grid_size, int& block_size, const KnownKernel& known,
                   const std::function<std::size_t(int)>& shared_bytes_for, int block_limit);

}  // namespace cudasim
