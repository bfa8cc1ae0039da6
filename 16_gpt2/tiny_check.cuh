// Holds a rung to the CPU's model, on random weights.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdio>
#include <random>
#include <vector>

#include "../common/compare.hpp"
#include "cpu_model.hpp"
#include "model.cuh"

constexpr Shape tiny_shape{2, 2, 211, 300};

// The logits are about 1. Rounding the weights, keys and values to halves moves them by up to
// 0.003.
constexpr Tolerance logit_tolerance{0, 0.01};

inline bool check_against_cpu(const ModelRung& rung, const Weights& weights, std::size_t tokens,
                              unsigned seed) {
  Model gpu(weights, rung.launches);
  CpuModel cpu(weights);
  std::mt19937 random(seed);
  std::vector<float> actual;
  std::vector<float> expected;
  for (std::size_t i = 0; i < tokens; ++i) {
    const auto token = static_cast<int>(random() % weights.shape.vocabulary);
    gpu.read(token);
    const std::vector<float> ours = gpu.logits();
    const std::vector<float> theirs = cpu.read(token);
    actual.insert(actual.end(), ours.begin(), ours.end());
    expected.insert(expected.end(), theirs.begin(), theirs.end());

    const std::ptrdiff_t likeliest = std::max_element(ours.begin(), ours.end()) - ours.begin();
    if (const int picked = gpu.choose({}, false); picked != likeliest) {
      std::fprintf(stderr, "%s: it picks token %d, but the CPU picks %td\n", rung.name, picked,
                   likeliest);
      return false;
    }
  }
  return check_result(rung.name, actual.data(), expected.data(), actual.size(), logit_tolerance);
}
