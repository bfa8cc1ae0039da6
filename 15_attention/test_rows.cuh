// Matrices on which to try the softmax and the layer norm, and the right results for them.
#pragma once

#include <cstddef>
#include <type_traits>
#include <vector>

#include "../common/buffer.cuh"
#include "../common/compare.hpp"
#include "../common/random.hpp"
#include "layer_norm.cuh"
#include "reference.hpp"
#include "softmax.cuh"

class TestRows {
 public:
  TestRows(unsigned rows, unsigned columns)
      : rows_(rows),
        columns_(columns),
        a_(far_from_zero(std::size_t{rows} * columns)),
        b_(random_.vector<float>(a_.size())),
        gain_(random_.vector<float>(columns)),
        bias_(random_.vector<float>(columns)) {}

  void run(Softmax kernel) { launch_softmax(kernel, gpu_a_.data(), out_.data(), rows_, columns_); }

  void run(LayerNorm kernel) {
    launch_norm(kernel, gpu_a_.data(), norm(), out_.data(), rows_, columns_);
  }

  void run(AddNorm kernels) {
    launch_add_norm(kernels, gpu_a_.data(), gpu_b_.data(), norm(), out_.data(), rows_, columns_);
  }

  // Fills the output with NaNs, so that an element that a rung leaves out cannot pass.
  void poison() { CUDA_CHECK(cudaMemset(out_.data(), 0xFF, out_.bytes())); }

  std::vector<float> actual() const { return to_host(out_); }

  // From here on, Job is one of the three types that run() takes.
  template <typename Job>
  std::vector<float> expected() const {
    std::vector<float> result;
    for (std::size_t start = 0; start < a_.size(); start += columns_) {
      Row x(a_.data() + start, a_.data() + start + columns_);
      if constexpr (std::is_same_v<Job, AddNorm>) {
        for (std::size_t i = 0; i < columns_; ++i) x[i] += b_[start + i];
      }
      const Row y = std::is_same_v<Job, Softmax> ? softmax_on_cpu(x) : norm_on_cpu(x, gain_, bias_);
      result.insert(result.end(), y.begin(), y.end());
    }
    return result;
  }

  // A thread's sum is rounded at each of its additions, and the rest takes a few dozen roundings.
  // The norm's error is that of the mean, which is about `middle`, over the deviation.
  template <typename Job>
  Tolerance tolerance() const {
    const double roundings = 32 + 2.0 * columns_ / looping_threads;
    const double share = roundings * 0x1p-24;
    return {share, std::is_same_v<Job, Softmax> ? 0 : share * middle};
  }

  // What a kernel must at least read and write.
  template <typename Job>
  std::size_t bytes() const {
    return (std::is_same_v<Job, AddNorm> ? 3 : 2) * out_.bytes();
  }

 private:
  static constexpr float middle = 100;

  // exp(100) overflows a float, so only a stable softmax passes. Neighbours lie on opposite sides
  // of the middle, so that even a short row has a deviation well above the rounding errors.
  std::vector<float> far_from_zero(std::size_t n) {
    std::vector<float> values = random_.vector<float>(n);
    for (std::size_t i = 0; i < n; ++i) values[i] += middle + (i % 2 == 0 ? 3.0f : -3.0f);
    return values;
  }

  NormLayer norm() const { return {gpu_gain_.data(), gpu_bias_.data()}; }

  unsigned rows_;
  unsigned columns_;
  RandomData random_;
  std::vector<float> a_;
  std::vector<float> b_;
  std::vector<float> gain_;
  std::vector<float> bias_;
  DeviceBuffer<float> gpu_a_ = to_device(a_);
  DeviceBuffer<float> gpu_b_ = to_device(b_);
  DeviceBuffer<float> gpu_gain_ = to_device(gain_);
  DeviceBuffer<float> gpu_bias_ = to_device(bias_);
  DeviceBuffer<float> out_{a_.size()};
};
