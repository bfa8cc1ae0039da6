// What 16 bits can and cannot hold.
#pragma once

#include <cuda_bf16.h>
#include <cuda_fp16.h>

struct Experiments {
  float third;   // 1 / 3
  float square;  // 300 * 300
  float count;   // 1 + 1 + ... + 1
};

constexpr unsigned ones_to_add = 5000;

// Every result is rounded to a Number, as it would be in arithmetic of that type.
template <typename Number>
__host__ __device__ Experiments experiment_in(unsigned ones) {
  const auto rounded = [](float exact) { return static_cast<float>(Number(exact)); };
  float count = 0;
  for (unsigned i = 0; i < ones; ++i) count = rounded(count + 1);
  return {rounded(1.0f / 3), rounded(300.0f * 300.0f), count};
}

// `ones` is an argument, or the compiler would try to run the loop itself, which can take minutes.
template <typename Number>
static __global__ void try_format(unsigned ones, Experiments* results) {
  *results = experiment_in<Number>(ones);
}
