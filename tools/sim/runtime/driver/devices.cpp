// What the driver API says of the one device.
#include <algorithm>
#include <cstdio>

#include "api/properties.hpp"
#include "driver/contexts.hpp"

using namespace cudasim;

namespace {

template <typename Body>
CUresult ask_device(const char* call, CUdevice device, const Body& body) {
  return driver_call(call, [&] {
    require_initialised();
    require_device(device);
    body();
  });
}

}  // namespace

CUresult cuDriverGetVersion(int* version) {
  return driver_call(__func__, [&] { result(version) = CUDA_VERSION; });
}

CUresult cuDeviceGetCount(int* count) {
  return ask_device(__func__, 0, [&] { result(count) = 1; });
}

CUresult cuDeviceGet(CUdevice* device, int ordinal) {
  return ask_device(__func__, ordinal, [&] { result(device) = ordinal; });
}

CUresult cuDeviceGetName(char* name, int room, CUdevice device) {
  return ask_device(__func__, device, [&] {
    std::snprintf(&result(name), std::max(room, 0), "%s", describe_device().name);
  });
}

CUresult cuDeviceTotalMem(size_t* bytes, CUdevice device) {
  return ask_device(__func__, device, [&] { result(bytes) = describe_device().totalGlobalMem; });
}

CUresult cuDeviceGetAttribute(int* value, CUdevice_attribute attribute, CUdevice device) {
  return ask_device(__func__, device, [&] {
    result(value) = static_cast<int>(attribute_value(static_cast<cudaDeviceAttr>(attribute)));
  });
}

CUresult cuDeviceComputeCapability(int* major, int* minor, CUdevice device) {
  return ask_device(__func__, device, [&] {
    result(major) = describe_device().major;
    result(minor) = describe_device().minor;
  });
}
