// The state of an online softmax, which meets its values one by one.
#pragma once

#include <cuda_runtime.h>

#include <cfloat>
#include <cmath>

struct OnlineSoftmax {
  float largest = -FLT_MAX;  // not -INFINITY, which less itself is NaN
  float sum = 0;             // of exp(value - largest)

  struct Weights {
    float earlier;  // shrinks everything that was weighted before
    float latest;
  };

  __device__ Weights add(float value) {
    const float new_largest = fmaxf(largest, value);
    const Weights weights{expf(largest - new_largest), expf(value - new_largest)};
    largest = new_largest;
    sum = sum * weights.earlier + weights.latest;
    return weights;
  }
};
