// The driver API's arrays and texture objects. A CUarray is the runtime's cudaArray_t.
#include <algorithm>

#include "driver/contexts.hpp"
#include "textures/array.hpp"

using namespace cudasim;

namespace {

cudaChannelFormatDesc channels_of(CUarray_format format, unsigned count) {
  const auto each = [&](int bits, cudaChannelFormatKind kind) {
    return cudaChannelFormatDesc{bits, count > 1 ? bits : 0, count > 2 ? bits : 0,
                                 count > 3 ? bits : 0, kind};
  };
  if (count == 1 || count == 2 || count == 4) {
    switch (format) {
      case CU_AD_FORMAT_UNSIGNED_INT8:
        return each(8, cudaChannelFormatKindUnsigned);
      case CU_AD_FORMAT_UNSIGNED_INT16:
        return each(16, cudaChannelFormatKindUnsigned);
      case CU_AD_FORMAT_UNSIGNED_INT32:
        return each(32, cudaChannelFormatKindUnsigned);
      case CU_AD_FORMAT_SIGNED_INT8:
        return each(8, cudaChannelFormatKindSigned);
      case CU_AD_FORMAT_SIGNED_INT16:
        return each(16, cudaChannelFormatKindSigned);
      case CU_AD_FORMAT_SIGNED_INT32:
        return each(32, cudaChannelFormatKindSigned);
      case CU_AD_FORMAT_HALF:
        return each(16, cudaChannelFormatKindFloat);
      case CU_AD_FORMAT_FLOAT:
        return each(32, cudaChannelFormatKindFloat);
    }
  }
  throw Refusal{cudaErrorInvalidValue, "no texel has this format and number of channels",
                "Give one of the CU_AD_FORMAT names, and 1, 2 or 4 channels."};
}

cudaResourceDesc resource_of(const CUDA_RESOURCE_DESC& given) {
  cudaResourceDesc resource{static_cast<cudaResourceType>(given.resType), {}, 0};
  if (given.resType == CU_RESOURCE_TYPE_LINEAR) {
    const auto& row = given.res.linear;
    resource.res.linear = {pointer_of(row.devPtr), channels_of(row.format, row.numChannels),
                           row.sizeInBytes};
  } else if (given.resType == CU_RESOURCE_TYPE_PITCH2D) {
    const auto& rows = given.res.pitch2D;
    resource.res.pitch2D = {pointer_of(rows.devPtr), channels_of(rows.format, rows.numChannels),
                            rows.width, rows.height, rows.pitchInBytes};
  } else {
    resource.res.array.array = reinterpret_cast<cudaArray_t>(given.res.array.hArray);
  }
  return resource;
}

TexelFormat format_of(const cudaResourceDesc& resource) {
  if (resource.resType == cudaResourceTypeLinear) return texel_format(resource.res.linear.desc);
  if (resource.resType == cudaResourceTypePitch2D) return texel_format(resource.res.pitch2D.desc);
  return array_of(resource.res.array.array).format;
}

cudaTextureDesc rules_of(const CUDA_TEXTURE_DESC& given, const TexelFormat& format) {
  cudaTextureDesc rules{};
  std::transform(given.addressMode, given.addressMode + 3, rules.addressMode,
                 [](CUaddress_mode way) { return static_cast<cudaTextureAddressMode>(way); });
  std::copy_n(given.borderColor, 4, rules.borderColor);
  rules.filterMode = static_cast<cudaTextureFilterMode>(given.filterMode);
  rules.normalizedCoords = (given.flags & CU_TRSF_NORMALIZED_COORDINATES) != 0 ? 1 : 0;
  // Unlike the runtime, the driver scales narrow integers to floats unless it is told not to.
  if (format.kind != cudaChannelFormatKindFloat && format.channel_bytes < 4 &&
      (given.flags & CU_TRSF_READ_AS_INTEGER) == 0)
    rules.readMode = cudaReadModeNormalizedFloat;
  return rules;
}

}  // namespace

CUresult cuArrayCreate(CUarray* array, const CUDA_ARRAY_DESCRIPTOR* description) {
  return context_call(__func__, [&] {
    const auto [width, height, format, count] = result(description);
    const cudaChannelFormatDesc channels = channels_of(format, count);
    cudaArray_t made = nullptr;
    result(array) = nullptr;
    cudaMallocArray(&made, &channels, width, height);
    tie_to_context(pointer_at(array_of(made).memory.address));
    *array = reinterpret_cast<CUarray>(made);
  });
}

CUresult cuArrayDestroy(CUarray array) {
  return driver_call(__func__, [&] { cudaFreeArray(reinterpret_cast<cudaArray_t>(array)); });
}

CUresult cuTexObjectCreate(CUtexObject* texture, const CUDA_RESOURCE_DESC* resource,
                           const CUDA_TEXTURE_DESC* rules,
                           const CUDA_RESOURCE_VIEW_DESC_st* /*view*/) {
  return context_call(__func__, [&] {
    const cudaResourceDesc texels = resource_of(result(resource));
    const cudaTextureDesc reading = rules_of(result(rules), format_of(texels));
    cudaCreateTextureObject(texture, &texels, &reading, nullptr);
  });
}

CUresult cuTexObjectDestroy(CUtexObject texture) {
  return context_call(__func__, [&] { cudaDestroyTextureObject(texture); });
}
