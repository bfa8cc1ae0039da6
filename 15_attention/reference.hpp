// What the kernels compute, for one row, in double on the CPU.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <numeric>
#include <vector>

using Row = std::vector<double>;

inline Row softmax_on_cpu(Row x) {
  if (x.empty()) return x;
  const double largest = *std::max_element(x.begin(), x.end());
  for (double& value : x) value = std::exp(value - largest);
  const double sum = std::accumulate(x.begin(), x.end(), 0.0);
  for (double& value : x) value /= sum;
  return x;
}

inline Row norm_on_cpu(Row x, const std::vector<float>& gain, const std::vector<float>& bias) {
  const double mean = std::accumulate(x.begin(), x.end(), 0.0) / x.size();
  for (double& value : x) value -= mean;
  const double variance = std::inner_product(x.begin(), x.end(), x.begin(), 0.0) / x.size();
  const double deviation = std::sqrt(variance + 1e-5);
  for (std::size_t i = 0; i < x.size(); ++i) x[i] = x[i] / deviation * gain[i] + bias[i];
  return x;
}

// One query's attention to the first `visible` rows of a head's keys and values.
inline Row attention_on_cpu(const float* query, const float* keys, const float* values,
                            std::size_t visible, std::size_t width) {
  Row scores(visible);
  for (std::size_t key = 0; key < visible; ++key) {
    scores[key] =
        std::inner_product(query, query + width, keys + key * width, 0.0) / std::sqrt(width);
  }
  const Row weights = softmax_on_cpu(scores);
  Row mixed(width);
  for (std::size_t key = 0; key < visible; ++key) {
    for (std::size_t i = 0; i < width; ++i) mixed[i] += weights[key] * values[key * width + i];
  }
  return mixed;
}
