#include <fmt/format.h>

#include <algorithm>

#include "api/handles.hpp"
#include "api/properties.hpp"

using namespace cudasim;

static bool asks_for_clusters(const cudaLaunchAttribute& attribute) {
  const auto& sides = attribute.val.clusterDim;
  return attribute.id == cudaLaunchAttributeClusterDimension && sides.x * sides.y * sides.z > 1;
}

cudaError_t cudaLaunchKernelExC(const cudaLaunchConfig_t* configuration, const void* kernel,
                                void** arguments) {
  if (configuration == nullptr) return api_call(__func__, [&] { result(configuration); });
  const auto& [grid, block, shared_bytes, stream, attributes, count] = *configuration;
  if (std::any_of(attributes, attributes + count, asks_for_clusters))
    return api_call(__func__, [] { refuse_feature("the cluster API"); });
  const bool is_cooperative =
      std::any_of(attributes, attributes + count, [](const cudaLaunchAttribute& attribute) {
        return attribute.id == cudaLaunchAttributeCooperative && attribute.val.cooperative != 0;
      });
  return is_cooperative
             ? cudaLaunchCooperativeKernel(kernel, grid, block, arguments, shared_bytes, stream)
             : cudaLaunchKernel(kernel, grid, block, arguments, shared_bytes, stream);
}

cudaError_t cudaStreamSetAttribute(cudaStream_t stream, cudaStreamAttrID attribute,
                                   const cudaStreamAttrValue* value) {
  return api_call(__func__, [&] {
    stream_of(stream);
    if (attribute != cudaStreamAttributeAccessPolicyWindow) return;
    const cudaAccessPolicyWindow& window = result(value).accessPolicyWindow;
    const std::size_t most = describe_device().accessPolicyMaxWindowSize;
    if (window.num_bytes <= most && window.hitRatio >= 0 && window.hitRatio <= 1) return;
    throw Refusal{
        cudaErrorInvalidValue,
        fmt::format("the window has {} and a hit ratio of {}", counted(window.num_bytes, "byte"),
                    window.hitRatio),
        fmt::format("Keep it within accessPolicyMaxWindowSize, which is {}, and the ratio "
                    "from 0 to 1.",
                    most)};
  });
}

cudaError_t cudaCtxResetPersistingL2Cache() {
  return api_call(__func__, [] {});
}
