// Heads on which to try attention, and the right results for as many queries as the CPU has time
// for.
#pragma once

#include <algorithm>
#include <cstddef>
#include <vector>

#include "../common/buffer.cuh"
#include "../common/compare.hpp"
#include "../common/halves.cuh"
#include "../common/random.hpp"
#include "heads.cuh"
#include "reference.hpp"

class TestHeads {
 public:
  // A result is a weighted mean of values up to 1. The weights are rounded to halves, and so is it.
  static constexpr Tolerance tolerance{half_rounding, 2 * half_rounding};

  // `sharpness` scales the queries. At 8, a few keys get most of each query's attention.
  TestHeads(unsigned count, unsigned length, unsigned width, float sharpness = 8)
      : count_(count),
        length_(length),
        width_(width),
        queries_(draw(sharpness)),
        keys_(draw(1)),
        values_(draw(1)) {}

  Heads on_gpu() {
    return {gpu_queries_.data(),
            gpu_keys_.data(),
            gpu_values_.data(),
            out_.data(),
            count_,
            length_,
            width_};
  }

  // Fills the output with NaNs, so that an element that a rung leaves out cannot pass.
  void poison() { CUDA_CHECK(cudaMemset(out_.data(), 0xFF, out_.bytes())); }

  std::vector<float> actual() const {
    const std::vector<half> all = to_host(out_);
    std::vector<float> result;
    for (const std::size_t row : checked_rows()) {
      result.insert(result.end(), all.data() + row * width_, all.data() + (row + 1) * width_);
    }
    return result;
  }

  std::vector<float> expected() const {
    std::vector<float> result;
    for (const std::size_t row : checked_rows()) {
      const std::size_t query = row % length_;
      const std::size_t head = (row - query) * width_;
      const Row mixed = attention_on_cpu(&queries_[row * width_], &keys_[head], &values_[head],
                                         query + 1, width_);
      result.insert(result.end(), mixed.begin(), mixed.end());
    }
    return result;
  }

 private:
  // All the rows of a small problem. Otherwise an odd step, which meets every place in a tile.
  std::vector<std::size_t> checked_rows() const {
    constexpr std::size_t affordable = 200'000'000;  // multiplications
    const std::size_t step = queries_.size() * length_ / affordable | 1;
    std::vector<std::size_t> rows;
    for (std::size_t end = std::size_t{count_} * length_; end > 0; end -= std::min(step, end)) {
      rows.push_back(end - 1);
    }
    return {rows.rbegin(), rows.rend()};
  }

  std::vector<float> draw(float scale) {
    std::vector<float> values = random_.vector<float>(std::size_t{count_} * length_ * width_);
    for (float& value : values) value *= scale;
    return to_floats(to_halves(values));
  }

  unsigned count_;
  unsigned length_;
  unsigned width_;
  RandomData random_;
  std::vector<float> queries_;
  std::vector<float> keys_;
  std::vector<float> values_;
  DeviceBuffer<half> gpu_queries_ = to_device(to_halves(queries_));
  DeviceBuffer<half> gpu_keys_ = to_device(to_halves(keys_));
  DeviceBuffer<half> gpu_values_ = to_device(to_halves(values_));
  DeviceBuffer<half> out_{queries_.size()};
};
