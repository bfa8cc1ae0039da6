#include "read_shape.hpp"

#include <algorithm>
#include <vector>

#include "json.hpp"

namespace files {
namespace {

// Above the largest GPT-2, and small enough that a block can hold any of the model's vectors.
constexpr unsigned most_layers = 256;
constexpr unsigned most_heads = 32;
constexpr unsigned largest_vocabulary = 1 << 18;
constexpr unsigned longest_context = 1 << 16;

class Config {
 public:
  explicit Config(const Path& file) : file_(file), json_(parse_object(file, read_text(file))) {}

  void require_gpt2() const {
    const Json& type = member(json_, "model_type");
    if (type.is_null()) reject(file_, "has no model_type, so this is not GPT-2");
    if (type != "gpt2") reject(file_, "the model is " + show(type) + ", not GPT-2");
  }

  unsigned size(const std::string& key, unsigned most) const {
    const Json& value = member(json_, key);
    if (value.is_null()) reject(file_, "has no " + key);
    if (!value.is_number_unsigned() || value < 1 || value > most) {
      reject(file_,
             key + " is " + show(value) + ", not a whole number from 1 to " + std::to_string(most));
    }
    return value.get<unsigned>();
  }

  // A setting that is absent has GPT-2's value.
  void require(const std::string& key, const std::vector<Json>& allowed) const {
    const Json& value = member(json_, key);
    if (value.is_null() || std::count(allowed.begin(), allowed.end(), value) > 0) return;
    reject(file_, key + " is " + show(value) + ", but the kernels need " + show(allowed.front()));
  }

  Shape shape() const {
    const Shape sizes{size("n_layer", most_layers), size("n_head", most_heads),
                      size("vocab_size", largest_vocabulary), size("n_positions", longest_context)};
    const unsigned width = size("n_embd", most_heads * head_width);
    if (width != sizes.width()) {
      reject(file_, "n_embd is " + std::to_string(width) + " and n_head is " +
                        std::to_string(sizes.heads) + ", but the kernels need heads that are " +
                        std::to_string(head_width) + " wide");
    }
    return sizes;
  }

 private:
  Path file_;
  Json json_;
};

}  // namespace
}  // namespace files

Shape read_shape(const std::filesystem::path& folder) {
  const files::Config config(folder / "config.json");
  config.require_gpt2();
  const Shape shape = config.shape();

  // With other settings the weights would load, and the text would be quietly wrong.
  config.require("activation_function", {"gelu_new", "gelu_fast", "gelu_pytorch_tanh"});
  config.require("layer_norm_epsilon", {1e-5});
  config.require("n_inner", {4 * shape.width()});
  config.require("scale_attn_weights", {true});
  config.require("scale_attn_by_inverse_layer_idx", {false});
  config.require("add_cross_attention", {false});
  config.require("tie_word_embeddings", {true});
  return shape;
}
