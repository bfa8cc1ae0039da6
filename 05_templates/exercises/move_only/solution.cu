#include <cstddef>
#include <utility>

#include "cuda_check.cuh"

class DeviceImage {
 public:
  DeviceImage(std::size_t width, std::size_t height) : width_(width), height_(height) {
    CUDA_CHECK(cudaMalloc(&pixels_, width * height * sizeof(float)));
  }

  ~DeviceImage() { CUDA_CHECK(cudaFree(pixels_)); }  // an empty image frees null, which is fine

  DeviceImage(const DeviceImage&) = delete;
  DeviceImage& operator=(const DeviceImage&) = delete;

  // The destructor of `other` still runs, so it must be left with nothing to free.
  DeviceImage(DeviceImage&& other) noexcept { swap(other); }

  // Taking from `other` before letting go of anything makes a move onto itself harmless. Our old
  // pixels end up in `taken`, which frees them.
  DeviceImage& operator=(DeviceImage&& other) noexcept {
    DeviceImage taken(std::move(other));
    swap(taken);
    return *this;
  }

  float* data() { return pixels_; }
  std::size_t width() const { return width_; }
  std::size_t height() const { return height_; }

 private:
  void swap(DeviceImage& other) noexcept {
    std::swap(pixels_, other.pixels_);
    std::swap(width_, other.width_);
    std::swap(height_, other.height_);
  }

  float* pixels_ = nullptr;
  std::size_t width_ = 0;
  std::size_t height_ = 0;
};
