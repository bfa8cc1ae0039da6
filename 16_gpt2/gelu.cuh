// GPT-2's activation: near x for a large x, and near 0 for a negative one.
#pragma once

#include <cuda_runtime.h>

#include <cmath>

__device__ inline float gelu(float x) {
  constexpr float root_of_2_over_pi = 0.7978845608f;
  return 0.5f * x * (1 + tanhf(root_of_2_over_pi * (x + 0.044715f * x * x * x)));
}
