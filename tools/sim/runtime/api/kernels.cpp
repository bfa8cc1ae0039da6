#include "api/kernels.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "api/call.hpp"
#include "base/device_limits.hpp"

namespace cudasim {
namespace {

using SharedLimits = std::map<const void*, std::size_t>;

// Registers are not simulated, so only threads and shared memory limit it.
int resident_blocks(int block_size, std::size_t shared_bytes) {
  if (block_size <= 0)
    throw Refusal{cudaErrorInvalidValue, "the block size is not positive",
                  "Give the threads per block."};
  const std::size_t warps = (block_size + limits::warp_size - 1) / limits::warp_size;
  return static_cast<int>(
      std::min({std::size_t{limits::blocks_per_multiprocessor},
                limits::threads_per_multiprocessor / limits::warp_size / warps,
                limits::shared_bytes_opt_in / std::max<std::size_t>(shared_bytes, 1)}));
}

}  // namespace

std::size_t dynamic_shared_limit(const void* kernel) {
  const auto& allowed = immortal<SharedLimits>();
  const auto entry = allowed.find(kernel);
  return entry != allowed.end() ? entry->second : limits::shared_bytes;
}

cudaError_t suggest_launch(int* grid_size, int* block_size, size_t shared_bytes, int block_limit) {
  return api_call("cudaOccupancyMaxPotentialBlockSize", [&] {
    constexpr int most = limits::threads_per_block;
    result(block_size) = block_limit > 0 ? std::min(block_limit, most) : most;
    result(grid_size) =
        resident_blocks(*block_size, shared_bytes) * static_cast<int>(limits::multiprocessors);
  });
}

}  // namespace cudasim

using namespace cudasim;

cudaError_t cudaFuncGetAttributes(cudaFuncAttributes* attributes, const void* kernel) {
  return api_call(__func__, [&] {
    result(attributes) = {};
    attributes->maxThreadsPerBlock = limits::threads_per_block;
    attributes->maxDynamicSharedSizeBytes = static_cast<int>(dynamic_shared_limit(kernel));
  });
}

cudaError_t cudaFuncSetAttribute(const void* kernel, cudaFuncAttribute attribute, int value) {
  return api_call(__func__, [&] {
    if (attribute != cudaFuncAttributeMaxDynamicSharedMemorySize) return;
    const auto bytes = static_cast<std::size_t>(value);
    if (bytes > limits::shared_bytes_opt_in) {
      throw Refusal{cudaErrorInvalidValue,
                    fmt::format("{} bytes of shared memory; the limit is {}", value,
                                limits::shared_bytes_opt_in),
                    "Ask for no more than the device's sharedMemPerBlockOptin."};
    }
    const std::size_t most = std::max(dynamic_shared_limit(nullptr), bytes);
    immortal<SharedLimits>()[kernel] = bytes;
    immortal<SharedLimits>()[nullptr] = most;
  });
}

cudaError_t cudaFuncSetCacheConfig(const void* /*kernel*/, cudaFuncCache /*preference*/) {
  return api_call(__func__, [] {});
}

cudaError_t cudaOccupancyMaxActiveBlocksPerMultiprocessor(int* blocks, const void* /*kernel*/,
                                                          int block_size, size_t shared_bytes) {
  return api_call(__func__, [&] { result(blocks) = resident_blocks(block_size, shared_bytes); });
}
