// Getting and releasing memory through the driver API.
#include <algorithm>

#include "driver/contexts.hpp"

using namespace cudasim;

namespace {

// The runtime answers 0 bytes with a null pointer, and the driver with an error.
template <typename Allocate>
CUresult allocate_on_device(const char* call, CUdeviceptr* pointer, std::size_t bytes,
                            const Allocate& allocate) {
  return context_call(call, [&] {
    result(pointer) = 0;
    if (bytes == 0)
      throw Refusal{cudaErrorInvalidValue, "the size is 0", "Allocate only what is not empty."};
    void* start = nullptr;
    allocate(&start);
    tie_to_context(start);
    *pointer = address_of(start);
  });
}

CUresult allocate_on_host(const char* call, void** pointer, std::size_t bytes, unsigned flags) {
  return context_call(call, [&] {
    cudaHostAlloc(pointer, bytes, flags);
    tie_to_context(*pointer);
  });
}

}  // namespace

CUresult cuMemGetInfo(size_t* free_bytes, size_t* total_bytes) {
  return context_call(__func__, [&] { cudaMemGetInfo(free_bytes, total_bytes); });
}

CUresult cuMemAlloc(CUdeviceptr* pointer, size_t bytes) {
  return allocate_on_device(__func__, pointer, bytes,
                            [&](void** start) { cudaMalloc(start, bytes); });
}

CUresult cuMemAllocPitch(CUdeviceptr* pointer, size_t* pitch, size_t width, size_t height,
                         unsigned element_bytes) {
  return allocate_on_device(__func__, pointer, std::min(width, height), [&](void** start) {
    if (element_bytes != 4 && element_bytes != 8 && element_bytes != 16) {
      throw Refusal{cudaErrorInvalidValue, "the size of an element is not 4, 8 or 16",
                    "Give the widest access that kernels will make, and at least 4."};
    }
    cudaMallocPitch(start, pitch, width, height);
  });
}

CUresult cuMemAllocManaged(CUdeviceptr* pointer, size_t bytes, unsigned flags) {
  return allocate_on_device(__func__, pointer, bytes,
                            [&](void** start) { cudaMallocManaged(start, bytes, flags); });
}

// A pool belongs to the device, and not to a context.
CUresult cuMemAllocAsync(CUdeviceptr* pointer, size_t bytes, CUstream stream) {
  return context_call(__func__, [&] {
    result(pointer) = 0;
    void* start = nullptr;
    cudaMallocAsync(&start, bytes, stream);
    *pointer = address_of(start);
  });
}

CUresult cuMemAllocHost(void** pointer, size_t bytes) {
  return allocate_on_host(__func__, pointer, bytes, cudaHostAllocDefault);
}

CUresult cuMemHostAlloc(void** pointer, size_t bytes, unsigned flags) {
  return allocate_on_host(__func__, pointer, bytes, flags);
}

CUresult cuMemHostRegister(void* pointer, size_t bytes, unsigned flags) {
  return context_call(__func__, [&] {
    cudaHostRegister(pointer, bytes, flags);
    tie_to_context(pointer);
  });
}

CUresult cuMemHostGetDevicePointer(CUdeviceptr* pointer, void* host_pointer, unsigned flags) {
  return context_call(__func__, [&] {
    void* mapped = nullptr;
    cudaHostGetDevicePointer(&mapped, host_pointer, flags);
    result(pointer) = address_of(mapped);
  });
}

// A buffer knows its context, so these need no current one.
CUresult cuMemFree(CUdeviceptr pointer) {
  return driver_call(__func__, [&] { cudaFree(pointer_of(pointer)); });
}

CUresult cuMemFreeHost(void* pointer) {
  return driver_call(__func__, [&] { cudaFreeHost(pointer); });
}

CUresult cuMemHostUnregister(void* pointer) {
  return driver_call(__func__, [&] { cudaHostUnregister(pointer); });
}

CUresult cuMemFreeAsync(CUdeviceptr pointer, CUstream stream) {
  return context_call(__func__, [&] { cudaFreeAsync(pointer_of(pointer), stream); });
}
