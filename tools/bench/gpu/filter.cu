// Stage 10 beside a plain copy, which moves the same bytes, and beside NPP where that is installed.
#ifdef LAB_HAS_NPP
#include <nppi_filtering_functions.h>
#endif

#include <algorithm>
#include <cmath>
#include <cstdio>

#include "../../../10_stencil/stencil.cuh"
#include "data.cuh"
#include "race.cuh"

namespace bench {
namespace {

constexpr int picture_side = 8192;
constexpr double brightest_pixel = 255;  // of random_buffer

#ifdef LAB_HAS_NPP
NppStreamContext npp_context() {
  NppStreamContext context{};  // the default stream
  CUDA_CHECK(cudaGetDevice(&context.nCudaDeviceId));
  context.nMultiProcessorCount = device_attribute(cudaDevAttrMultiProcessorCount);
  context.nMaxThreadsPerMultiProcessor = device_attribute(cudaDevAttrMaxThreadsPerMultiProcessor);
  context.nMaxThreadsPerBlock = device_attribute(cudaDevAttrMaxThreadsPerBlock);
  context.nSharedMemPerBlock = device_attribute(cudaDevAttrMaxSharedMemoryPerBlock);
  context.nCudaDevAttrComputeCapabilityMajor = device_attribute(cudaDevAttrComputeCapabilityMajor);
  context.nCudaDevAttrComputeCapabilityMinor = device_attribute(cudaDevAttrComputeCapabilityMinor);
  return context;
}

// NPP takes the weights in reverse order.
void filter_with_npp(const NppStreamContext& context, const float* in, float* out,
                     const float* reversed_weights, int radius) {
  constexpr int pitch = picture_side * sizeof(float);
  constexpr NppiSize size{picture_side, picture_side};
  const int side = 2 * radius + 1;
  const NppStatus status =
      nppiFilterBorder_32f_C1R_Ctx(in, pitch, size, {0, 0}, out, pitch, size, reversed_weights,
                                   {side, side}, {radius, radius}, NPP_BORDER_REPLICATE, context);
  if (status != NPP_SUCCESS) cannot_run("NPP's filter failed with " + std::to_string(status));
}
#endif

template <int Radius>
Race race_filter(double least_share_of_copy) {
  Filter<Radius> filter{};  // neither symmetric nor separable
  RandomData().fill(filter.weights.data(), filter.weights.size());
  set_filter(filter);
  const DeviceBuffer<float> in =
      random_buffer<float>(std::size_t{picture_side} * picture_side, 12345);
  DeviceBuffer<float> out(in.size());
  DeviceBuffer<float> expected(in.size());
  launch_filter<Radius>(Stencil::naive, in.data(), expected.data(), picture_side, picture_side);

  const std::size_t bytes = 2 * in.bytes();
  std::vector<Contestant> contestants;
  for (const StencilRung& rung : stencil_ladder) {
    const auto run = [&, rung] {
      launch_filter<Radius>(rung.kernel, in.data(), out.data(), picture_side, picture_side);
    };
    contestants.push_back({rung.name, bytes, run});
  }
  std::vector<Target> targets{{"filter_wide", {"copy"}, least_share_of_copy}};

#ifdef LAB_HAS_NPP
  const DeviceBuffer<float> reversed =
      to_device(std::vector<float>(filter.weights.rbegin(), filter.weights.rend()));
  const auto with_npp = [&, context = npp_context()] {
    filter_with_npp(context, in.data(), out.data(), reversed.data(), Radius);
  };
  contestants.push_back({"NPP", bytes, with_npp});
  targets.push_back({"filter_wide", {"NPP"}, 1.00});
#endif

  // The expected picture was added in floats too, so each of the two may be off by the bound.
  const double distance = 2 * filter_tolerance(filter, brightest_pixel).absolute;
  const std::string side = std::to_string(Filter<Radius>::side);
  const std::string work = side + " x " + side + " filter, " + size_name(in.bytes());
  require_right(work, contestants, output_near(expected, out.data(), distance));

  const auto copy = [&] {
    CUDA_CHECK(cudaMemcpyAsync(out.data(), in.data(), in.bytes(), cudaMemcpyDeviceToDevice));
  };
  contestants.push_back({"copy", bytes, copy});
  return {work, time_in_turn(contestants), targets};
}

}  // namespace

void race_filters(std::vector<Race>& races) {
#ifndef LAB_HAS_NPP
  std::fputs("NPP was not found when this was built, so it is left out of the filters' races.\n",
             stderr);
#endif
  races.push_back(race_filter<1>(0.85));
  races.push_back(race_filter<3>(0.55));
}

}  // namespace bench
