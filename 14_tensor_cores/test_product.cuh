// Factors whose whole product the CPU can check in a moment, at any size.
#pragma once

#include <algorithm>
#include <cstddef>
#include <vector>

#include "../common/buffer.cuh"
#include "../common/grid.cuh"
#include "../common/halves.cuh"
#include "product.cuh"

// The rows of a repeat after 61, and those of b after 67, so c has only 61 * 67 different elements.
// Both are primes, so no slip by some tiles, squares or lanes lands on an equal row.
class TestProduct {
 public:
  // draw(n) gives n random floats. n and k may be anything: zeros make up the rows' last chunks.
  template <typename Draw>
  TestProduct(unsigned m, unsigned n, unsigned k, Draw draw)
      : m_(m),
        n_(n),
        k_(k),
        a_rows_(to_floats(to_halves(draw(std::min<std::size_t>(m, a_period) * k)))),
        b_rows_(to_floats(to_halves(draw(std::min<std::size_t>(n, b_period) * k)))),
        a_(repeat(a_rows_, m, m)),
        b_(repeat(b_rows_, n, padded(n))),
        c_(std::size_t{m} * padded(n)) {}

  Product on_gpu() { return {a_.data(), b_.data(), c_.data(), m_, padded(n_), padded(k_)}; }

  // Fills c with NaNs, so that an element that a rung leaves out cannot pass.
  void poison() { CUDA_CHECK(cudaMemset(c_.data(), 0xFF, c_.bytes())); }

  std::vector<float> actual() const { return to_floats(to_host(c_)); }

  // Summed in double, and not yet rounded to halves.
  std::vector<float> expected() const {
    std::vector<float> c(c_.size());
    for (std::size_t row = 0; row < m_; ++row) {
      for (std::size_t column = 0; column < n_; ++column) {
        const std::size_t first_equal = row % a_period * padded(n_) + column % b_period;
        const std::size_t here = row * padded(n_) + column;
        c[here] = here == first_equal ? dot(row, column) : c[first_equal];
      }
    }
    return c;
  }

 private:
  static constexpr std::size_t a_period = 61;
  static constexpr std::size_t b_period = 67;

  static unsigned padded(unsigned side) { return blocks_for(side, chunk_length) * chunk_length; }

  float dot(std::size_t row, std::size_t column) const {
    double sum = 0;
    for (std::size_t i = 0; i < k_; ++i)
      sum += double{a_rows_[row * k_ + i]} * b_rows_[column * k_ + i];
    return static_cast<float>(sum);
  }

  DeviceBuffer<half> repeat(const std::vector<float>& values, std::size_t rows,
                            std::size_t padded_rows) const {
    const std::vector<half> halves = to_halves(values);
    std::vector<half> matrix(padded_rows * padded(k_), half{0.0f});
    for (std::size_t row = 0; row < rows && k_ > 0; ++row) {
      std::copy_n(&halves[row * k_ % halves.size()], k_, &matrix[row * padded(k_)]);
    }
    return to_device(matrix);
  }

  unsigned m_;
  unsigned n_;
  unsigned k_;
  std::vector<float> a_rows_;
  std::vector<float> b_rows_;
  DeviceBuffer<half> a_;
  DeviceBuffer<half> b_;
  DeviceBuffer<half> c_;
};
