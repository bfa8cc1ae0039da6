// A model that knows nothing, for checking and timing without a download.
#pragma once

#include <cmath>
#include <cstddef>
#include <vector>

#include "../common/random.hpp"
#include "weights.hpp"

// The sizes are such that every part has its say in the logits, which come out at about ±1.
inline Weights random_weights(Shape shape) {
  RandomData random;
  const std::size_t width = shape.width();
  const auto around = [&](float middle, float spread, std::size_t n) {
    std::vector<float> values = random.vector<float>(n);
    for (float& value : values) value = middle + spread * value;
    return values;
  };
  const auto matrix = [&](std::size_t rows, std::size_t columns) {
    return around(0, std::sqrt(3.0f / columns), rows * columns);
  };
  const auto linear = [&](std::size_t rows, std::size_t columns) {
    return Linear{matrix(rows, columns), around(0, 0.1f, rows)};
  };
  const auto norm = [&] { return Norm{around(1, 0.5f, width), around(0, 0.1f, width)}; };

  Weights weights{shape, matrix(shape.vocabulary, width), matrix(shape.context, width), {}, norm()};
  for (unsigned i = 0; i < shape.layers; ++i) {
    weights.layers.push_back({norm(), linear(3 * width, width), linear(width, width), norm(),
                              linear(4 * width, width), linear(width, 4 * width)});
  }
  return weights;
}
