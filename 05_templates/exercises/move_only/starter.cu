#include <cstddef>
#include <utility>

#include "cuda_check.cuh"

class DeviceImage {
 public:
  DeviceImage(std::size_t width, std::size_t height) : width_(width), height_(height) {
    CUDA_CHECK(cudaMalloc(&pixels_, width * height * sizeof(float)));
  }

  // TODO: Free the pixels exactly once, however the image is moved, and forbid copies.

  float* data() { return pixels_; }
  std::size_t width() const { return width_; }
  std::size_t height() const { return height_; }

 private:
  float* pixels_ = nullptr;
  std::size_t width_ = 0;
  std::size_t height_ = 0;
};
