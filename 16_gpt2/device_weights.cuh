// A model's weights and its cache, on the card. Matrices become halves, and vectors stay floats.
#pragma once

#include <cstddef>
#include <vector>

#include "../common/buffer.cuh"
#include "../common/halves.cuh"
#include "../common/model_parts.cuh"
#include "weights.hpp"

struct DeviceLayer {
  NormLayer attention_norm;
  LinearLayer qkv;
  KeysAndValues cache;
  LinearLayer attention_out;
  NormLayer mlp_norm;
  LinearLayer expand;
  LinearLayer contract;
};

class DeviceWeights {
 public:
  explicit DeviceWeights(const Weights& host) {
    const Shape shape = host.shape;
    tokens = upload(host.tokens, shape.vocabulary);
    positions = upload(host.positions, shape.context);
    for (const Layer& layer : host.layers) {
      const std::size_t cached = std::size_t{shape.context} * shape.width();
      const KeysAndValues cache{halves_.emplace_back(cached).data(),
                                halves_.emplace_back(cached).data()};
      layers.push_back({upload(layer.attention_norm), upload(layer.qkv), cache,
                        upload(layer.attention_out), upload(layer.mlp_norm), upload(layer.expand),
                        upload(layer.contract)});
    }
    final_norm = upload(host.final_norm);
  }

  WeightMatrix tokens{};
  WeightMatrix positions{};
  std::vector<DeviceLayer> layers;
  NormLayer final_norm{};

 private:
  const float* upload(const std::vector<float>& vector) {
    return floats_.emplace_back(to_device(vector)).data();
  }

  WeightMatrix upload(const std::vector<float>& matrix, std::size_t rows) {
    return {halves_.emplace_back(to_device(to_halves(matrix))).data(), static_cast<unsigned>(rows),
            static_cast<unsigned>(matrix.size() / rows)};
  }

  NormLayer upload(const Norm& norm) { return {upload(norm.gain), upload(norm.bias)}; }

  LinearLayer upload(const Linear& linear) {
    return {upload(linear.weights, linear.bias.size()), upload(linear.bias)};
  }

  // These own the memory that the members above point to.
  std::vector<DeviceBuffer<half>> halves_;
  std::vector<DeviceBuffer<float>> floats_;
};
