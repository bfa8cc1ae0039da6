#include "../../../15_attention/ladder.cuh"
#include "../support/gpu.cuh"
#include "../support/huge.cuh"

namespace {

// The input repeats after `period` elements, and so must the output.
template <typename T>
__global__ void find_difference(const T* out, std::size_t n, std::size_t period, int* found) {
  const std::size_t stride = std::size_t{gridDim.x} * blockDim.x;
  for (std::size_t i = blockIdx.x * blockDim.x + threadIdx.x; i < n; i += stride) {
    if (!(out[i] == out[i % period])) *found = 1;
  }
}

template <typename T, typename Run>
void check_repeats(DeviceBuffer<T>& out, std::size_t period, Run run) {
  CUDA_CHECK(cudaMemset(out.data(), 0xFF, out.bytes()));
  run();
  DeviceBuffer<int> found = to_device(std::vector<int>{0});
  find_difference<<<4096, 256>>>(out.data(), out.size(), period, found.data());
  CHECK(to_host(found)[0] == 0);
}

constexpr std::size_t past_2_to_32 = (std::size_t{1} << 32) + (1 << 20);

}  // namespace

TEST_CASE("softmax and layer norm index past 2^32") {
  SKIP_WITHOUT_GPU();
  if (!has_room_for(past_2_to_32, {2 * sizeof(float), 1})) return;
  constexpr unsigned columns = 1024;
  constexpr unsigned rows = past_2_to_32 / columns;
  DeviceBuffer<float> in(past_2_to_32);
  DeviceBuffer<float> out(past_2_to_32);
  fill_pattern<<<1024, 256>>>(in.data(), in.size(), period_a);
  const NormLayer norm{in.data(), in.data()};
  const auto check = [&](auto run) { check_repeats(out, period_a * columns, run); };
  for (const Softmax kernel : {Softmax::passes, Softmax::online, Softmax::registers}) {
    check([&] { launch_softmax(kernel, in.data(), out.data(), rows, columns); });
  }
  for (const LayerNorm kernel : {LayerNorm::passes, LayerNorm::registers}) {
    check([&] { launch_norm(kernel, in.data(), norm, out.data(), rows, columns); });
  }
  for (const AddNorm kernels : {AddNorm::separate, AddNorm::fused}) {
    check([&] { launch_add_norm(kernels, in.data(), in.data(), norm, out.data(), rows, columns); });
  }
}

TEST_CASE("the fused attention kernels index past 2^32") {
  SKIP_WITHOUT_GPU();
  if (!has_room_for(past_2_to_32, {2 * sizeof(half), 1})) return;
  constexpr unsigned length = 16;
  constexpr unsigned width = 128;
  DeviceBuffer<half> in(past_2_to_32);
  DeviceBuffer<half> out(past_2_to_32);
  fill_pattern<<<1024, 256>>>(in.data(), in.size(), 7);
  const Heads heads{in.data(), in.data(), in.data(), out.data(), past_2_to_32 / length / width,
                    length,    width};
  check_repeats(out, 7 * length * width,
                [&] { launch_attention(Attention::online, heads, nullptr); });
  if (!can_run("attention_flash", ampere)) return;
  check_repeats(out, 7 * length * width,
                [&] { launch_attention(Attention::flash, heads, nullptr); });
}
