#include <cstdint>
#include <limits>
#include <type_traits>
#include <utility>
#include <vector>

#include "../../common/buffer.cuh"
#include "../../common/grid.cuh"
#include "../../common/problem.cuh"
#include "../../common/timer.cuh"
#include "../stages/support/gpu.cuh"
#include "../stages/support/guarded.cuh"

namespace {

cudaMemoryType kind_of(const void* pointer) {
  cudaPointerAttributes attributes{};
  CUDA_CHECK(cudaPointerGetAttributes(&attributes, pointer));
  return attributes.type;
}

__global__ void store(int* target, int value) { *target = value; }

}  // namespace

TEST_CASE("ceil_div is exact where a float or a sum is not") {
  CHECK(ceil_div(0, 256) == 0);
  CHECK(ceil_div(256, 256) == 1);
  CHECK(ceil_div(257, 256) == 2);
  CHECK(blocks_for(16'777'217, 256) == 65'537);
  CHECK(blocks_for((std::size_t{1} << 32) + 1, 1024) == 4'194'305);
  CHECK(ceil_div(std::numeric_limits<std::size_t>::max(), 2) == std::size_t{1} << 63);
}

TEST_CASE("CUDA_CHECK evaluates its argument once, and takes any name and any comma") {
  int calls = 0;
  const cudaError_t error = cudaSuccess;
  CUDA_CHECK(std::pair<cudaError_t, int>(error, ++calls).first);
  CHECK(calls == 1);
}

TEST_CASE("no usual block size divides the default length") {
  SKIP_WITHOUT_GPU();
  const Arguments none(0, nullptr, {length_option, block_option});
  const Problem problem = read_problem(none, require_gpu(), {1, 1});
  CHECK(problem.length % 2 == 1);
  CHECK(problem.length > problem.block_size);
}

TEST_CASE("each buffer has its kind of memory, and frees it") {
  SKIP_WITHOUT_GPU();
  const void* device_address = nullptr;
  const void* pinned_address = nullptr;
  {
    const DeviceBuffer<double> device(100);
    const PinnedBuffer<double> pinned(100);
    device_address = device.data();
    pinned_address = pinned.data();
    CHECK(device.bytes() == 800);
    CHECK(kind_of(device_address) == cudaMemoryTypeDevice);
    CHECK(kind_of(pinned_address) == cudaMemoryTypeHost);
  }
  CHECK(kind_of(device_address) == cudaMemoryTypeUnregistered);
  CHECK(kind_of(pinned_address) == cudaMemoryTypeUnregistered);
}

TEST_CASE("a buffer can be moved but not copied") {
  STATIC_REQUIRE(!std::is_copy_constructible_v<DeviceBuffer<int>>);
  STATIC_REQUIRE(!std::is_copy_assignable_v<DeviceBuffer<int>>);
  SKIP_WITHOUT_GPU();
  const std::vector values{1, 2, 3};
  DeviceBuffer<int> first = to_device(values);
  DeviceBuffer<int> second(std::move(first));
  CHECK(first.size() == 0);  // NOLINT(bugprone-use-after-move): that state is promised

  DeviceBuffer<int> third(50);
  const void* replaced = third.data();
  third = std::move(second);
  CHECK(kind_of(replaced) == cudaMemoryTypeUnregistered);

  DeviceBuffer<int>& itself = third;
  third = std::move(itself);
  CHECK(to_host(third) == values);
}

TEST_CASE("a buffer whose size in bytes would wrap round is refused") {
  CHECK_THROWS_AS(DeviceBuffer<float>((std::size_t{1} << 62) + 1), std::bad_array_new_length);
}

TEST_CASE("time_ms runs the work once and waits for it") {
  SKIP_WITHOUT_GPU();
  PinnedBuffer<int> result(1);
  int calls = 0;
  const float milliseconds = time_ms([&] { store<<<1, 1>>>(result.data(), ++calls); });
  CHECK(*result.data() == 1);
  CHECK(milliseconds >= 0);
}

TEST_CASE("the tests' guard zones notice a write on either side") {
  SKIP_WITHOUT_GPU();
  for (const int index : {-1, 0, 9, 10}) {
    GuardedOutput<int> output(10);
    store<<<1, 1>>>(output.data() + index, 0);
    CHECK(output.guards_intact() == (index >= 0 && index < 10));
  }
}
