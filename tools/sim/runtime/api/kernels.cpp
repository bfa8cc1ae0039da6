#include "api/kernels.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <unordered_map>

#include "api/call.hpp"
#include "base/device_limits.hpp"

namespace cudasim {
namespace {

using KnownKernels = std::unordered_map<const void*, KnownKernel>;

// Registers are not simulated. Programs divide by their number, and this many never run out.
constexpr int nominal_registers = 32;

int most_threads(const Kernel& kernel) {
  const bool is_bounded =
      kernel.thread_limit != 0 && kernel.thread_limit < limits::threads_per_block;
  return static_cast<int>(is_bounded ? kernel.thread_limit : limits::threads_per_block);
}

// The simulator has no cache to share the memory with, so the value changes nothing.
void require_valid_carveout(int percent) {
  if (percent >= cudaSharedmemCarveoutDefault && percent <= cudaSharedmemCarveoutMaxShared) return;
  throw Refusal{cudaErrorInvalidValue, fmt::format("the carveout is {} per cent", percent),
                "Give a number from 0 to 100, or -1 for the default."};
}

}  // namespace

int resident_blocks(const KnownKernel& known, int block_size, std::size_t dynamic_bytes) {
  if (block_size <= 0)
    throw Refusal{cudaErrorInvalidValue, "the block size is not positive",
                  "Give the threads per block."};
  const Kernel& kernel = *known.compiled;
  if (block_size > most_threads(kernel) || dynamic_bytes > known.dynamic_shared_limit()) return 0;
  const std::size_t warps = (block_size + limits::warp_size - 1) / limits::warp_size;
  const Card& card = *settings.card;
  const std::size_t shared_bytes =
      kernel.shared_bytes + dynamic_bytes + card.reserved_shared_bytes();
  const std::size_t by_memory =
      card.shared_bytes_per_multiprocessor() / std::max<std::size_t>(shared_bytes, 1);
  const std::size_t by_threads = card.threads_per_multiprocessor / limits::warp_size / warps;
  return std::min(card.blocks_per_multiprocessor,
                  static_cast<int>(std::min(by_memory, by_threads)));
}

extern "C" void cudasim_add_kernel(const void* address, const Kernel& kernel) {
  const RuntimeLock lock;
  immortal<KnownKernels>().try_emplace(address, KnownKernel{&kernel, std::nullopt});
}

std::size_t KnownKernel::dynamic_shared_limit() const {
  return allowed_shared_bytes.value_or(limits::shared_bytes - compiled->shared_bytes);
}

bool is_kernel(const void* address) { return immortal<KnownKernels>().count(address) != 0; }

KnownKernel& kernel_at(const void* address) {
  const auto known = immortal<KnownKernels>().find(address);
  if (known == immortal<KnownKernels>().end()) {
    throw Refusal{
        cudaErrorInvalidDeviceFunction, "the function is not a kernel that the device has",
        "Name a __global__ function, and do not let __CUDA_ARCH__ decide which kernels exist."};
  }
  return known->second;
}

void choose_launch(int& grid_size, int& block_size, const KnownKernel& known,
                   const std::function<std::size_t(int)>& shared_bytes_for, int block_limit) {
  const int most = most_threads(*known.compiled);
  const auto blocks = [&](int size) {
    return resident_blocks(known, size, shared_bytes_for(size));
  };
  int best = block_limit > 0 ? std::min(block_limit, most) : most;
  constexpr int step = limits::warp_size;
  for (int size = (best - 1) / step * step; size > 0; size -= step) {
    if (size * blocks(size) > best * blocks(best)) best = size;
  }
  block_size = best;
  grid_size = blocks(best) * settings.card->multiprocessors;
}

cudaError_t suggest_launch(int* grid_size, int* block_size, const void* kernel, size_t shared_bytes,
                           int block_limit) {
  return api_call("cudaOccupancyMaxPotentialBlockSize", [&] {
    const auto the_same = [&](int /*size*/) { return shared_bytes; };
    choose_launch(result(grid_size), result(block_size), kernel_at(kernel), the_same, block_limit);
  });
}

}  // namespace cudasim

using namespace cudasim;

cudaError_t cudaFuncGetAttributes(cudaFuncAttributes* attributes, const void* kernel) {
  return api_call(__func__, [&] {
    const KnownKernel& known = kernel_at(kernel);
    result(attributes) = {};
    attributes->sharedSizeBytes = known.compiled->shared_bytes;
    attributes->numRegs = nominal_registers;
    attributes->ptxVersion = attributes->binaryVersion = settings.card->architecture;
    attributes->maxThreadsPerBlock = most_threads(*known.compiled);
    attributes->maxDynamicSharedSizeBytes = static_cast<int>(known.dynamic_shared_limit());
  });
}

cudaError_t cudaFuncSetAttribute(const void* kernel, cudaFuncAttribute attribute, int value) {
  return api_call(__func__, [&] {
    KnownKernel& known = kernel_at(kernel);
    if (attribute == cudaFuncAttributePreferredSharedMemoryCarveout) require_valid_carveout(value);
    if (attribute != cudaFuncAttributeMaxDynamicSharedMemorySize) return;
    const auto bytes = static_cast<std::size_t>(value);
    const std::size_t most = settings.card->shared_bytes_opt_in() - known.compiled->shared_bytes;
    if (bytes > most) {
      throw Refusal{cudaErrorInvalidValue,
                    fmt::format("{} bytes of shared memory; the limit is {}", value, most),
                    "Ask for no more than the device's sharedMemPerBlockOptin."};
    }
    known.allowed_shared_bytes = bytes;
  });
}

cudaError_t cudaFuncSetCacheConfig(const void* kernel, cudaFuncCache /*preference*/) {
  return api_call(__func__, [&] { kernel_at(kernel); });
}

cudaError_t cudaOccupancyMaxActiveBlocksPerMultiprocessor(int* blocks, const void* kernel,
                                                          int block_size, size_t shared_bytes) {
  return api_call(__func__, [&] {
    result(blocks) = resident_blocks(kernel_at(kernel), block_size, shared_bytes);
  });
}
