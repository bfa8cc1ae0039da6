#include "read_weights.hpp"

#include <algorithm>
#include <new>
#include <string>

#include "safetensors.hpp"

namespace files {
namespace {

// A strip of rows at a time, so that a cache line is used up before it is evicted.
std::vector<float> transposed(const std::vector<float>& in, std::size_t rows, std::size_t columns) {
  constexpr std::size_t strip = 16;
  std::vector<float> out(in.size());
  for (std::size_t top = 0; top < rows; top += strip) {
    for (std::size_t column = 0; column < columns; ++column) {
      for (std::size_t row = top; row < std::min(top + strip, rows); ++row) {
        out[column * rows + row] = in[row * columns + column];
      }
    }
  }
  return out;
}

// Knows the names that GPT-2's tensors go by.
class Checkpoint {
 public:
  Checkpoint(const Path& file, const Shape& shape) : tensors_(file), shape_(shape) {
    // The transformers library adds this when it saves a model.
    if (tensors_.has("transformer.wte.weight")) prefix_ = "transformer.";
    if (tensors_.has(prefix_ + "h." + std::to_string(shape.layers) + ".ln_1.weight")) {
      reject(file, "has more layers than the " + std::to_string(shape.layers) + " of config.json");
    }
  }

  Weights weights() {
    Weights all{};
    all.shape = shape_;
    all.tokens = read("wte.weight", {shape_.vocabulary, shape_.width()});
    all.positions = read("wpe.weight", {shape_.context, shape_.width()});
    for (unsigned i = 0; i < shape_.layers; ++i) {
      all.layers.push_back(layer("h." + std::to_string(i)));
    }
    all.final_norm = norm("ln_f");
    return all;
  }

 private:
  std::vector<float> read(const std::string& name, const Sizes& sizes) {
    return tensors_.read(prefix_ + name, sizes);
  }

  Norm norm(const std::string& name) {
    return {read(name + ".weight", {shape_.width()}), read(name + ".bias", {shape_.width()})};
  }

  // The file has a row for each input, and the kernels want one for each output.
  Linear linear(const std::string& name, unsigned inputs, unsigned outputs) {
    return {transposed(read(name + ".weight", {inputs, outputs}), inputs, outputs),
            read(name + ".bias", {outputs})};
  }

  Layer layer(const std::string& name) {
    const unsigned width = shape_.width();
    return {norm(name + ".ln_1"),
            linear(name + ".attn.c_attn", width, 3 * width),
            linear(name + ".attn.c_proj", width, width),
            norm(name + ".ln_2"),
            linear(name + ".mlp.c_fc", width, 4 * width),
            linear(name + ".mlp.c_proj", 4 * width, width)};
  }

  Safetensors tensors_;
  Shape shape_;
  std::string prefix_;
};

}  // namespace
}  // namespace files

Weights read_weights(const std::filesystem::path& folder) {
  const Shape shape = read_shape(folder);
  const files::Path file = folder / "model.safetensors";
  try {
    return files::Checkpoint(file, shape).weights();
  } catch (const std::bad_alloc&) {
    files::reject(file, "does not fit in this machine's memory");
  }
}
