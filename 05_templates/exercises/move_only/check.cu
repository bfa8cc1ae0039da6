#include <type_traits>
#include <utility>

#include "harness.cuh"
#include LAB_ANSWER

namespace check {

using harness::Trial;

constexpr std::size_t width = 5;
constexpr std::size_t height = 3;

// Writing to all of it shows that the memory is still there, and large enough.
__global__ void paint(float* pixels) { pixels[threadIdx.x] = 1; }

void expect_owner(DeviceImage& image, const float* pixels, const char* reason) {
  Trial::expect(pixels != nullptr && image.data() == pixels, reason,
                "The image does not hold the pixels that it should.");
  Trial::expect(image.width() == width && image.height() == height, reason,
                "The image does not have the width and height of its pixels.");
  paint<<<1, width * height>>>(image.data());
  cudaDeviceSynchronize();
}

// The moves stand in functions of their own, since the cases then look at what they left behind.
DeviceImage take(DeviceImage& source) { return std::move(source); }
void assign(DeviceImage& target, DeviceImage& source) { target = std::move(source); }

void expect_empty(DeviceImage& image) {
  Trial::expect(image.data() == nullptr && image.width() == 0 && image.height() == 0,
                "source_not_empty", "The image that was moved from is not empty.");
}

}  // namespace check

CHECK_CASE("one owner") {
  const harness::Trial trial("an image that goes out of scope");
  trial.expect(
      !std::is_copy_constructible_v<DeviceImage> && !std::is_copy_assignable_v<DeviceImage>,
      "copyable", "A DeviceImage can still be copied.");
  DeviceImage image(check::width, check::height);
  check::expect_owner(image, image.data(), "wrong_value");
}

CHECK_CASE("move construction") {
  const harness::Trial trial("DeviceImage target = std::move(source)");
  DeviceImage source(check::width, check::height);
  const float* pixels = source.data();
  DeviceImage target = check::take(source);
  check::expect_owner(target, pixels, "not_handed_over");
  check::expect_empty(source);
}

CHECK_CASE("move assignment") {
  const harness::Trial trial("target = std::move(source)");
  DeviceImage source(check::width, check::height);
  DeviceImage target(2, 2);
  const float* pixels = source.data();
  check::assign(target, source);
  check::expect_owner(target, pixels, "not_handed_over");
  check::expect_empty(source);
}

CHECK_CASE("a move onto itself") {
  const harness::Trial trial("image = std::move(image)");
  DeviceImage image(check::width, check::height);
  const float* pixels = image.data();
  check::assign(image, image);
  check::expect_owner(image, pixels, "lost_in_self_move");
}
