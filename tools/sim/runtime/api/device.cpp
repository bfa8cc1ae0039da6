// The one simulated device: its settings, and waiting for it.
#include <array>

#include "api/handles.hpp"
#include "api/properties.hpp"
#include "base/device_limits.hpp"
#include "memory/address_space.hpp"
#include "memory/kernel_heap.hpp"

using namespace cudasim;

namespace {

unsigned device_flags = cudaDeviceMapHost;
cudaFuncCache cache_preference = cudaFuncCachePreferNone;

std::size_t& limit_value(cudaLimit limit) {
  if (limit == cudaLimitMallocHeapSize) return kernel_heap::limit_bytes;
  if (limit == cudaLimitStackSize) return limits::recursion_bytes;
  // Remembered for the program to read back. The simulator's own limits are more generous.
  static std::array<std::size_t, 7> values{0, 1 << 20, 0, 2, 2048, 64, 0};
  if (static_cast<std::size_t>(limit) >= values.size()) {
    throw Refusal{cudaErrorUnsupportedLimit, "there is no such limit",
                  "Use one of the cudaLimit names."};
  }
  return values[limit];
}

template <typename Body>
cudaError_t device_call(const char* name, const Body& body) {
  return api_call(name, body, Purpose::device);
}

cudaError_t answer(const char* call, int* where, int value) {
  return device_call(call, [&] { result(where) = value; });
}

}  // namespace

cudaError_t cudaGetDeviceCount(int* count) { return answer(__func__, count, 1); }
cudaError_t cudaGetDevice(int* device) { return answer(__func__, device, 0); }
cudaError_t cudaChooseDevice(int* device, const cudaDeviceProp* /*wanted*/) {
  return answer(__func__, device, 0);
}
cudaError_t cudaDeviceCanAccessPeer(int* can_access, int /*device*/, int /*peer*/) {
  return answer(__func__, can_access, 0);
}
cudaError_t cudaDriverGetVersion(int* version) { return answer(__func__, version, CUDART_VERSION); }
cudaError_t cudaRuntimeGetVersion(int* version) {
  return answer(__func__, version, CUDART_VERSION);
}

cudaError_t cudaSetDevice(int device) {
  return api_call(__func__, [&] { require_device(device); });
}

// These would change nothing but a GPU's speed.
cudaError_t cudaSetDeviceFlags(unsigned flags) {
  return api_call(__func__, [&] { device_flags = flags | cudaDeviceMapHost; });
}
cudaError_t cudaGetDeviceFlags(unsigned* flags) {
  return api_call(__func__, [&] { result(flags) = device_flags; });
}
cudaError_t cudaDeviceSetSharedMemConfig(cudaSharedMemConfig /*bank_size*/) {
  return api_call(__func__, [] {});
}
cudaError_t cudaDeviceSetCacheConfig(cudaFuncCache preference) {
  return api_call(__func__, [&] { cache_preference = preference; });
}
cudaError_t cudaDeviceGetCacheConfig(cudaFuncCache* preference) {
  return api_call(__func__, [&] { result(preference) = cache_preference; });
}

cudaError_t cudaGetDeviceProperties(cudaDeviceProp* properties, int device) {
  return device_call(__func__, [&] {
    require_device(device);
    result(properties) = describe_device();
  });
}

cudaError_t cudaDeviceGetAttribute(int* value, cudaDeviceAttr attribute, int device) {
  return device_call(__func__, [&] {
    require_device(device);
    result(value) = static_cast<int>(attribute_value(attribute));
  });
}

cudaError_t cudaDeviceGetLimit(size_t* value, cudaLimit limit) {
  return api_call(__func__, [&] { result(value) = limit_value(limit); });
}

cudaError_t cudaDeviceSetLimit(cudaLimit limit, size_t value) {
  return api_call(__func__, [&] {
    if (limit == cudaLimitStackSize && value > limits::stack_bytes) {
      throw Refusal{cudaErrorInvalidValue, "a thread's stack cannot be more than 512 KiB",
                    "The limit is in bytes for one thread, and not for the whole grid."};
    }
    limit_value(limit) = value;
  });
}

cudaError_t cudaDeviceSynchronize() {
  const char* call = __func__;
  return api_call(call, [&] { wait_for_device(call); });
}

cudaError_t cudaDeviceReset() {
  const char* call = __func__;
  return device_call(call, [&] {
    wait_for_reset(call);
    destroy_all_handles();
    for (Buffer& buffer : all_buffers()) {
      if (is_outstanding(buffer)) release_buffer(buffer);
    }
  });
}
