// For the checks of exercises on softmax and attention: the same in double, on the CPU.
#pragma once

#include <cmath>
#include <cstddef>
#include <vector>

#include "harness.cuh"

namespace harness {

inline std::vector<double> row_of(const std::vector<float>& matrix, std::size_t row,
                                  std::size_t columns) {
  const float* first = matrix.data() + row * columns;
  return {first, first + columns};
}

inline double largest_of(const std::vector<double>& values) {
  double largest = -HUGE_VAL;
  for (const double value : values) largest = std::fmax(largest, value);
  return largest;
}

// The softmax of a value is exp(value - this).
inline double log_sum_exp(const std::vector<double>& values) {
  const double largest = largest_of(values);
  double sum = 0;
  for (const double value : values) sum += std::exp(value - largest);
  return largest + std::log(sum);
}

// Causal attention for one head, in which a query sees the last `window` keys, its own included.
inline std::vector<double> attention_of(const std::vector<float>& q, const std::vector<float>& k,
                                        const std::vector<float>& v, std::size_t width,
                                        double scale, std::size_t window) {
  std::vector<double> out(q.size());
  for (std::size_t query = 0; query < q.size() / width; ++query) {
    std::vector<double> scores;  // from the query's own key backwards
    for (std::size_t back = 0; back <= query && back < window; ++back) {
      double dot = 0;
      for (std::size_t i = 0; i < width; ++i) {
        dot += double{q[query * width + i]} * k[(query - back) * width + i];
      }
      scores.push_back(dot * scale);
    }
    const double total = log_sum_exp(scores);
    for (std::size_t back = 0; back < scores.size(); ++back) {
      const double weight = std::exp(scores[back] - total);
      for (std::size_t i = 0; i < width; ++i) {
        out[query * width + i] += weight * v[(query - back) * width + i];
      }
    }
  }
  return out;
}

}  // namespace harness
