// Launching a module's kernel, and asking about it.
#include <fmt/format.h>

#include <vector>

#include "api/kernels.hpp"
#include "api/tasks.hpp"
#include "driver/contexts.hpp"
#include "driver/modules.hpp"
#include "graphs/capture.hpp"
#include "memory/address_space.hpp"

using namespace cudasim;

namespace {

using Addresses = std::vector<void*>;

Addresses listed_arguments(const Kernel& kernel, void** arguments) {
  constexpr const char* cure =
      "Give an array with the address of each argument, as in {&pointer, &count}.";
  if (arguments == nullptr && kernel.parameters.count != 0)
    throw Refusal{cudaErrorInvalidValue, fmt::format("{} is given no arguments", kernel.name),
                  cure};
  Addresses addresses(arguments, arguments + kernel.parameters.count);
  for (std::size_t i = 0; i < addresses.size(); ++i) {
    const Buffer* buffer = find_buffer(address_of(addresses[i]));
    if (addresses[i] == nullptr || (buffer != nullptr && !buffer->is_on_host)) {
      throw Refusal{
          cudaErrorInvalidValue,
          fmt::format("entry {} of the arguments is not an address in the host's memory", i), cure};
    }
  }
  return addresses;
}

// `extra` holds pairs of a key and a value, which describe one buffer with all the arguments.
Addresses packed_arguments(const Kernel& kernel, void** extra) {
  char* packed = nullptr;
  std::size_t bytes = 0;
  for (; *extra != CU_LAUNCH_PARAM_END; extra += 2) {
    if (*extra == CU_LAUNCH_PARAM_BUFFER_POINTER) {
      packed = static_cast<char*>(extra[1]);
    } else if (*extra == CU_LAUNCH_PARAM_BUFFER_SIZE) {
      bytes = result(static_cast<std::size_t*>(extra[1]));
    } else {
      throw Refusal{cudaErrorInvalidValue, "`extra` holds an unknown key",
                    "End it with CU_LAUNCH_PARAM_END."};
    }
  }
  Addresses addresses;
  for (const Parameter& parameter : kernel.parameters) {
    if (packed == nullptr || parameter.packed_offset + parameter.bytes > bytes) {
      throw Refusal{cudaErrorInvalidValue,
                    fmt::format("the buffer in `extra` ends before parameter {} of {} does",
                                addresses.size() + 1, kernel.name),
                    "Lay the arguments out like the members of a struct, each with its alignment, "
                    "and give the buffer's address and size."};
    }
    addresses.push_back(packed + parameter.packed_offset);
  }
  return addresses;
}

CUresult launch_function(const char* call, CUfunction function, const LaunchShape& shape,
                         void** arguments, void** extra) {
  return stream_call(call, shape.stream, [&] {
    const Kernel& kernel = kernel_of(function);
    if (arguments != nullptr && extra != nullptr)
      throw Refusal{cudaErrorInvalidValue, "it is given arguments twice",
                    "Give either their addresses or `extra`, and null for the other."};
    const Addresses addresses =
        extra != nullptr ? packed_arguments(kernel, extra) : listed_arguments(kernel, arguments);
    submit(shape.stream, kernel_task(kernel.name, &kernel, shape, addresses.data()));
  });
}

// The runtime's C interface takes a kernel as a plain address.
const void* key_of(CUfunction function) { return &kernel_of(function); }

int attribute_of(const cudaFuncAttributes& all, CUfunction_attribute attribute) {
  switch (attribute) {
    case CU_FUNC_ATTRIBUTE_MAX_THREADS_PER_BLOCK:
      return all.maxThreadsPerBlock;
    case CU_FUNC_ATTRIBUTE_SHARED_SIZE_BYTES:
      return static_cast<int>(all.sharedSizeBytes);
    case CU_FUNC_ATTRIBUTE_CONST_SIZE_BYTES:
      return static_cast<int>(all.constSizeBytes);
    case CU_FUNC_ATTRIBUTE_LOCAL_SIZE_BYTES:
      return static_cast<int>(all.localSizeBytes);
    case CU_FUNC_ATTRIBUTE_NUM_REGS:
      return all.numRegs;
    case CU_FUNC_ATTRIBUTE_PTX_VERSION:
      return all.ptxVersion;
    case CU_FUNC_ATTRIBUTE_BINARY_VERSION:
      return all.binaryVersion;
    case CU_FUNC_ATTRIBUTE_MAX_DYNAMIC_SHARED_SIZE_BYTES:
      return all.maxDynamicSharedSizeBytes;
    case CU_FUNC_ATTRIBUTE_PREFERRED_SHARED_MEMORY_CARVEOUT:
      return cudaSharedmemCarveoutDefault;
  }
  throw Refusal{cudaErrorInvalidValue, "there is no such attribute",
                "Use one of the CU_FUNC_ATTRIBUTE names."};
}

}  // namespace

CUresult cuLaunchKernel(CUfunction function, unsigned grid_x, unsigned grid_y, unsigned grid_z,
                        unsigned block_x, unsigned block_y, unsigned block_z, unsigned shared_bytes,
                        CUstream stream, void** arguments, void** extra) {
  const LaunchShape shape{
      {grid_x, grid_y, grid_z}, {block_x, block_y, block_z}, shared_bytes, stream};
  return launch_function(__func__, function, shape, arguments, extra);
}

CUresult cuLaunchCooperativeKernel(CUfunction function, unsigned grid_x, unsigned grid_y,
                                   unsigned grid_z, unsigned block_x, unsigned block_y,
                                   unsigned block_z, unsigned shared_bytes, CUstream stream,
                                   void** arguments) {
  const LaunchShape shape{
      {grid_x, grid_y, grid_z}, {block_x, block_y, block_z}, shared_bytes, stream, true};
  return launch_function(__func__, function, shape, arguments, nullptr);
}

CUresult cuFuncGetAttribute(int* value, CUfunction_attribute attribute, CUfunction function) {
  return driver_call(__func__, [&] {
    cudaFuncAttributes all{};
    cudaFuncGetAttributes(&all, key_of(function));
    result(value) = attribute_of(all, attribute);
  });
}

CUresult cuFuncSetAttribute(CUfunction function, CUfunction_attribute attribute, int value) {
  return driver_call(__func__, [&] {
    cudaFuncSetAttribute(key_of(function), static_cast<cudaFuncAttribute>(attribute), value);
  });
}

CUresult cuFuncSetCacheConfig(CUfunction function, CUfunc_cache /*preference*/) {
  return driver_call(__func__, [&] { kernel_of(function); });
}

CUresult cuOccupancyMaxActiveBlocksPerMultiprocessor(int* blocks, CUfunction function,
                                                     int block_size, size_t shared_bytes) {
  return driver_call(__func__, [&] {
    result(blocks) = resident_blocks(kernel_at(key_of(function)), block_size, shared_bytes);
  });
}

CUresult cuOccupancyMaxPotentialBlockSize(int* grid_size, int* block_size, CUfunction function,
                                          CUoccupancyB2DSize shared_bytes_for, size_t shared_bytes,
                                          int block_limit) {
  return driver_call(__func__, [&] {
    const auto bytes_for = [&](int size) {
      return shared_bytes_for != nullptr ? shared_bytes_for(size) : shared_bytes;
    };
    choose_launch(result(grid_size), result(block_size), kernel_at(key_of(function)), bytes_for,
                  block_limit);
  });
}
