// The same model in plain loops on the CPU, in float throughout. It is also the shortest way to see
// what GPT-2 computes.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <numeric>
#include <vector>

#include "weights.hpp"

class CpuModel {
 public:
  using Vector = std::vector<float>;

  explicit CpuModel(const Weights& weights) : weights_(weights), history_(weights.shape.layers) {}

  // Returns the logits for the token after this one.
  Vector read(int token) {
    const std::size_t width = weights_.shape.width();
    Vector x(width);
    for (std::size_t i = 0; i < width; ++i) {
      x[i] = weights_.tokens[token * width + i] + weights_.positions[position_ * width + i];
    }
    ++position_;
    for (std::size_t i = 0; i < weights_.layers.size(); ++i) {
      const Layer& layer = weights_.layers[i];
      history_[i].push_back(apply(layer.qkv, apply(layer.attention_norm, x)));
      x = plus(x, apply(layer.attention_out, attend(history_[i])));
      x = plus(x, apply(layer.contract, gelu(apply(layer.expand, apply(layer.mlp_norm, x)))));
    }
    return times(weights_.tokens, apply(weights_.final_norm, x));
  }

 private:
  static float dot(const float* a, const float* b, std::size_t n) {
    return std::inner_product(a, a + n, b, 0.0f);
  }

  static Vector plus(Vector a, const Vector& b) {
    for (std::size_t i = 0; i < a.size(); ++i) a[i] += b[i];
    return a;
  }

  static Vector times(const Vector& matrix, const Vector& x) {
    Vector y(matrix.size() / x.size());
    for (std::size_t i = 0; i < y.size(); ++i)
      y[i] = dot(&matrix[i * x.size()], x.data(), x.size());
    return y;
  }

  static Vector apply(const Linear& linear, const Vector& x) {
    return plus(times(linear.weights, x), linear.bias);
  }

  static Vector apply(const Norm& norm, Vector x) {
    const float mean = std::accumulate(x.begin(), x.end(), 0.0f) / x.size();
    for (float& value : x) value -= mean;
    const float deviation = std::sqrt(dot(x.data(), x.data(), x.size()) / x.size() + 1e-5f);
    for (std::size_t i = 0; i < x.size(); ++i)
      x[i] = x[i] / deviation * norm.gain[i] + norm.bias[i];
    return x;
  }

  static Vector gelu(Vector x) {
    for (float& v : x) v *= (1 + std::tanh(std::sqrt(2 / M_PI) * (v + 0.044715 * v * v * v))) / 2;
    return x;
  }

  // Each token so far has its query, key and value in one vector. The last token's query asks.
  static Vector attend(const std::vector<Vector>& qkv) {
    const std::size_t width = qkv.back().size() / 3;
    Vector y(width);
    for (std::size_t head = 0; head < width; head += head_width) {
      Vector weights;
      for (const Vector& token : qkv) {
        weights.push_back(dot(&qkv.back()[head], &token[width + head], head_width));
      }
      const float largest = *std::max_element(weights.begin(), weights.end());
      for (float& weight : weights) weight = std::exp((weight - largest) / std::sqrt(head_width));
      const float sum = std::accumulate(weights.begin(), weights.end(), 0.0f);
      for (std::size_t token = 0; token < qkv.size(); ++token) {
        for (std::size_t i = head; i < head + head_width; ++i) {
          y[i] += weights[token] / sum * qkv[token][2 * width + i];
        }
      }
    }
    return y;
  }

  const Weights& weights_;
  std::vector<std::vector<Vector>> history_;  // for each layer and token
  std::size_t position_ = 0;
};
