// How stage 16's kernels, and its exercises, are given the parts of a language model. All the
// pointers are to device memory, at multiples of 16 bytes.
#pragma once

#include <cuda_fp16.h>

// Stored row by row. `columns` is a multiple of 8, so a row is made of whole chunks.
struct WeightMatrix {
  const half* weights;
  unsigned rows;
  unsigned columns;
};

// Computes matrix * x + bias.
struct LinearLayer {
  WeightMatrix matrix;
  const float* bias;
};

// Computes (x - mean) / sqrt(variance + norm_epsilon) * gain + bias.
struct NormLayer {
  const float* gain;
  const float* bias;
};

constexpr float norm_epsilon = 1e-5f;

// One layer's memory of the text so far. Both have a row for each position, in which the heads lie
// side by side.
struct KeysAndValues {
  half* keys;
  half* values;
};

// The token that the model is reading, and how many came before it.
struct Cursor {
  int token;
  unsigned position;
};
