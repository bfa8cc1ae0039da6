// The driver API's spellings of a copy and a memset.
#include <fmt/format.h>

#include "api/allocation.hpp"
#include "api/transfer.hpp"
#include "driver/contexts.hpp"
#include "textures/array.hpp"

using namespace cudasim;

namespace {

CUresult copy_bytes(const char* call, void* to, const void* from, size_t bytes, cudaMemcpyKind kind,
                    AsyncIn stream = std::nullopt) {
  return stream_call(call, stream.value_or(nullptr), [&] {
    copy(call, operand(to, bytes), operand(from, bytes), {bytes, 1}, kind, stream);
  });
}

// The source's or the destination's fields of a CUDA_MEMCPY2D.
struct RowsSide {
  CUmemorytype type;
  const void* host;
  CUdeviceptr device;
  CUarray array;
  size_t x, y, pitch;

  Operand window(Extent extent, const char* role) const {
    if (type == CU_MEMORYTYPE_ARRAY)
      return array_of(reinterpret_cast<cudaArray_t>(array)).window({x, y, 0}, extent);
    if (type < CU_MEMORYTYPE_HOST || type > CU_MEMORYTYPE_UNIFIED) {
      throw Refusal{cudaErrorInvalidValue, fmt::format("the {} has no type of memory", role),
                    "Set both srcMemoryType and dstMemoryType."};
    }
    // A single row needs no pitch.
    Operand side = operand(type == CU_MEMORYTYPE_HOST ? host : pointer_of(device),
                           pitch == 0 && extent.rows == 1 ? extent.width : pitch);
    if (type == CU_MEMORYTYPE_DEVICE) require_device_range(side, 1, role);
    side.address += y * pitch + x;
    return side;
  }
};

CUresult copy_rectangle(const char* call, const CUDA_MEMCPY2D* rows,
                        AsyncIn stream = std::nullopt) {
  return stream_call(call, stream.value_or(nullptr), [&] {
    const CUDA_MEMCPY2D& r = result(rows);
    const Extent extent{r.WidthInBytes, r.Height};
    const RowsSide to{r.dstMemoryType, r.dstHost, r.dstDevice, r.dstArray,
                      r.dstXInBytes,   r.dstY,    r.dstPitch};
    const RowsSide from{r.srcMemoryType, r.srcHost, r.srcDevice, r.srcArray,
                        r.srcXInBytes,   r.srcY,    r.srcPitch};
    copy(call, to.window(extent, "destination"), from.window(extent, "source"), extent,
         cudaMemcpyDefault, stream);
  });
}

template <typename Element>
CUresult fill_elements(const char* call, CUdeviceptr to, Element value, size_t count,
                       AsyncIn stream = std::nullopt) {
  return stream_call(call, stream.value_or(nullptr), [&] {
    if (to % sizeof value != 0) {
      throw Refusal{cudaErrorInvalidValue,
                    fmt::format("the address is not a multiple of {}", sizeof value),
                    "A CUdeviceptr counts in bytes, so multiply an index by the element's size."};
    }
    const size_t bytes = saturated_product(count, sizeof value);
    fill(call, operand(pointer_of(to), bytes), Pattern{value, sizeof value}, {bytes, 1}, stream);
  });
}

}  // namespace

CUresult cuMemcpy(CUdeviceptr to, CUdeviceptr from, size_t bytes) {
  return copy_bytes(__func__, pointer_of(to), pointer_of(from), bytes, cudaMemcpyDefault);
}
CUresult cuMemcpyHtoD(CUdeviceptr to, const void* from, size_t bytes) {
  return copy_bytes(__func__, pointer_of(to), from, bytes, cudaMemcpyHostToDevice);
}
CUresult cuMemcpyDtoH(void* to, CUdeviceptr from, size_t bytes) {
  return copy_bytes(__func__, to, pointer_of(from), bytes, cudaMemcpyDeviceToHost);
}
CUresult cuMemcpyDtoD(CUdeviceptr to, CUdeviceptr from, size_t bytes) {
  return copy_bytes(__func__, pointer_of(to), pointer_of(from), bytes, cudaMemcpyDeviceToDevice);
}

CUresult cuMemcpyAsync(CUdeviceptr to, CUdeviceptr from, size_t bytes, CUstream stream) {
  return copy_bytes(__func__, pointer_of(to), pointer_of(from), bytes, cudaMemcpyDefault, stream);
}
CUresult cuMemcpyHtoDAsync(CUdeviceptr to, const void* from, size_t bytes, CUstream stream) {
  return copy_bytes(__func__, pointer_of(to), from, bytes, cudaMemcpyHostToDevice, stream);
}
CUresult cuMemcpyDtoHAsync(void* to, CUdeviceptr from, size_t bytes, CUstream stream) {
  return copy_bytes(__func__, to, pointer_of(from), bytes, cudaMemcpyDeviceToHost, stream);
}
CUresult cuMemcpyDtoDAsync(CUdeviceptr to, CUdeviceptr from, size_t bytes, CUstream stream) {
  return copy_bytes(__func__, pointer_of(to), pointer_of(from), bytes, cudaMemcpyDeviceToDevice,
                    stream);
}

CUresult cuMemcpy2D(const CUDA_MEMCPY2D* rows) { return copy_rectangle(__func__, rows); }
CUresult cuMemcpy2DUnaligned(const CUDA_MEMCPY2D* rows) { return copy_rectangle(__func__, rows); }
CUresult cuMemcpy2DAsync(const CUDA_MEMCPY2D* rows, CUstream stream) {
  return copy_rectangle(__func__, rows, stream);
}

CUresult cuMemsetD8(CUdeviceptr to, unsigned char value, size_t count) {
  return fill_elements(__func__, to, value, count);
}
CUresult cuMemsetD16(CUdeviceptr to, unsigned short value, size_t count) {
  return fill_elements(__func__, to, value, count);
}
CUresult cuMemsetD32(CUdeviceptr to, unsigned value, size_t count) {
  return fill_elements(__func__, to, value, count);
}

CUresult cuMemsetD8Async(CUdeviceptr to, unsigned char value, size_t count, CUstream stream) {
  return fill_elements(__func__, to, value, count, stream);
}
CUresult cuMemsetD16Async(CUdeviceptr to, unsigned short value, size_t count, CUstream stream) {
  return fill_elements(__func__, to, value, count, stream);
}
CUresult cuMemsetD32Async(CUdeviceptr to, unsigned value, size_t count, CUstream stream) {
  return fill_elements(__func__, to, value, count, stream);
}
