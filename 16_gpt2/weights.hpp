// The numbers that make a GPT-2 model, on the host.
#pragma once

#include <vector>

// Every published size of GPT-2 has heads of this width.
constexpr unsigned head_width = 64;

struct Shape {
  unsigned layers;
  unsigned heads;
  unsigned vocabulary;  // how many different tokens there are
  unsigned context;     // the most tokens in one text

  unsigned width() const { return heads * head_width; }
};

// y = weights * x + bias. The weights have a row for each element of y.
struct Linear {
  std::vector<float> weights;
  std::vector<float> bias;
};

// What a layer norm multiplies each element by, and what it then adds.
struct Norm {
  std::vector<float> gain;
  std::vector<float> bias;
};

struct Layer {
  Norm attention_norm;
  Linear qkv;            // from width to 3 * width: the queries, then the keys, then the values
  Linear attention_out;  // from width to width
  Norm mlp_norm;
  Linear expand;    // from width to 4 * width
  Linear contract;  // from 4 * width to width
};

struct Weights {
  Shape shape;
  std::vector<float> tokens;     // a row of `width` for each token; it also gives the logits
  std::vector<float> positions;  // a row of `width` for each place in the context
  std::vector<Layer> layers;
  Norm final_norm;
};
