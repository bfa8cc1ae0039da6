// The simulator's reference work as plain loops. All values are small whole numbers, so a kernel's
// result must equal the loop's exactly.
#pragma once

#include <chrono>
#include <cstddef>
#include <string_view>
#include <vector>

#ifndef MATRIX_SIDE
#define MATRIX_SIDE 512
#endif

constexpr int add_length = 1 << 24;
constexpr int sum_length = 1 << 22;
constexpr int sum_block = 256;
constexpr int picture_side = 2048;
constexpr int matrix_side = MATRIX_SIDE;

using Floats = std::vector<float>;

inline void add_loop(const Floats& a, const Floats& b, Floats& sum) {
  for (size_t i = 0; i < sum.size(); ++i) sum[i] = a[i] + b[i];
}

inline void stencil_loop(const Floats& in, const Floats& /*unused*/, Floats& out) {
  constexpr int side = picture_side;
  for (int y = 1; y < side - 1; ++y) {
    for (int x = 1; x < side - 1; ++x) {
      const int i = y * side + x;
      out[i] = in[i - 1] + in[i + 1] + in[i - side] + in[i + side] - 4 * in[i];
    }
  }
}

inline void sum_loop(const Floats& in, const Floats& /*unused*/, Floats& sums) {
  for (size_t block = 0; block < sums.size(); ++block) {
    float sum = 0;
    for (int i = 0; i < sum_block; ++i) sum += in[block * sum_block + i];
    sums[block] = sum;
  }
}

inline void matmul_loop(const Floats& a, const Floats& b, Floats& product) {
  constexpr int side = matrix_side;
  for (int row = 0; row < side; ++row) {
    for (int k = 0; k < side; ++k) {
      const float factor = a[row * side + k];
      for (int column = 0; column < side; ++column)
        product[row * side + column] += factor * b[k * side + column];
    }
  }
}

struct Work {
  std::string_view name;
  int first_length;
  int second_length;
  int result_length;
  void (*loop)(const Floats&, const Floats&, Floats&);
};

constexpr int pixels = picture_side * picture_side;
constexpr int entries = matrix_side * matrix_side;
constexpr Work all_work[] = {
    {"add", add_length, add_length, add_length, add_loop},
    {"stencil", pixels, 1, pixels, stencil_loop},
    {"tree-sum", sum_length, 1, sum_length / sum_block, sum_loop},
    {"shuffle-sum", sum_length, 1, sum_length / sum_block, sum_loop},
    {"matmul", entries, entries, entries, matmul_loop},
    {"untiled-matmul", entries, entries, entries, matmul_loop},
};

// Null if there is none of that name.
inline const Work* find_work(std::string_view name) {
  for (const Work& work : all_work) {
    if (work.name == name) return &work;
  }
  return nullptr;
}

inline Floats whole_numbers_below(int limit, int length) {
  Floats values(length);
  for (int i = 0; i < length; ++i) values[i] = static_cast<float>(i % limit);
  return values;
}

template <typename Action>
double milliseconds_for(Action action) {
  const auto start = std::chrono::steady_clock::now();
  action();
  return std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start)
      .count();
}
