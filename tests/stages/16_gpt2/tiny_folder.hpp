// A model folder as Hugging Face publishes one, but tiny, and with weights from a formula.
// recorded/record.py gives the same weights to the transformers library.
#pragma once

#include <cstdint>
#include <cstring>
#include <map>
#include <string>
#include <vector>

#include "../../../16_gpt2/weights.hpp"
#include "recorded.hpp"
#include "support/files.hpp"
#include "support/text.hpp"

constexpr Shape tiny_folder_shape{2, 2, 300, 32};

// The elements of a tensor, in the order of the file. Gains lie from 0.5 to 1.5, the layers'
// matrices within 1/8 and the rest within 1/4, so that each matters. All are exact in F16 and BF16
// too.
inline std::vector<float> tiny_values(const std::string& name, std::uint32_t count) {
  const bool multiplies = lab::ends_with(name, "weight");
  const bool is_gain = multiplies && lab::contains(name, "ln_");
  const float divisor = multiplies && lab::starts_with(name, "h.") ? 512 : 256;
  // A hash of the index and then each letter, with the letters' part worked out once.
  std::uint32_t factor = 1, offset = 0;
  for (const char letter : name) {
    factor *= 31;
    offset = offset * 31 + letter;
  }
  std::vector<float> values(count);
  for (std::uint32_t index = 0; index < count; ++index) {
    std::uint32_t x = index * factor + offset;
    for (int round = 0; round < 2; ++round) x = (x ^ x >> 16) * 0x45D9F3B;
    const float step = static_cast<int>(x >> 25) - 64;
    values[index] = is_gain ? 1 + step / 128 : step / divisor;
  }
  return values;
}

// To make another model, or a broken one, change the members and call write().
class TinyFolder {
 public:
  TinyFolder() {
    const unsigned width = tiny_folder_shape.width();
    tensors = {{"wte.weight", {tiny_folder_shape.vocabulary, width}},
               {"wpe.weight", {tiny_folder_shape.context, width}}};
    add("ln_f", {width});
    for (const std::string layer : {"h.0.", "h.1."}) {
      add(layer + "ln_1", {width});
      add(layer + "attn.c_attn", {width, 3 * width});
      add(layer + "attn.c_proj", {width, width});
      add(layer + "ln_2", {width});
      add(layer + "mlp.c_fc", {width, 4 * width});
      add(layer + "mlp.c_proj", {4 * width, width});
    }
    write();
  }

  const std::filesystem::path& path() const { return folder_.path(); }

  void write() const {
    std::vector<std::string> members;
    members.reserve(config.size());
    for (const auto& [key, value] : config) members.push_back('"' + key + "\": " + value);
    lab::write_file(path() / "config.json", '{' + lab::join(members, ", ") + '}');
    lab::write_file(path() / "model.safetensors", safetensors());
    for (const char* file : {"vocab.json", "merges.txt"}) {
      lab::write_file(path() / file, lab::read_file(recorded_folder() / "tiny_tokenizer" / file));
    }
  }

  // The bytes of a .safetensors file.
  static std::string pack(const std::string& header, const std::string& data) {
    return bytes_of(std::uint64_t{header.size()}) + header + data;
  }

  // The values are JSON.
  std::map<std::string, std::string> config = {{"model_type", "\"gpt2\""},
                                               {"activation_function", "\"gelu_new\""},
                                               {"layer_norm_epsilon", "1e-05"},
                                               {"n_layer", "2"},
                                               {"n_head", "2"},
                                               {"n_embd", "128"},
                                               {"vocab_size", "300"},
                                               {"n_positions", "32"}};
  std::map<std::string, std::vector<unsigned>> tensors;  // their shapes
  std::string prefix;                                    // of their names
  std::string type = "F32";

 private:
  template <typename T>
  static std::string bytes_of(T value) {
    return {reinterpret_cast<const char*>(&value), sizeof value};
  }

  void add(const std::string& name, const std::vector<unsigned>& shape) {
    tensors[name + ".weight"] = shape;
    tensors[name + ".bias"] = {shape.back()};
  }

  std::string element(float value) const {
    std::uint32_t bits = 0;
    std::memcpy(&bits, &value, sizeof bits);
    if (type == "BF16") return bytes_of<std::uint16_t>(bits >> 16);
    if (type != "F16") return bytes_of(bits);
    const std::uint32_t size = value == 0 ? 0 : ((bits & 0x7FFFFFFF) >> 13) - ((127 - 15) << 10);
    return bytes_of<std::uint16_t>((bits >> 31 << 15) | size);
  }

  std::string safetensors() const {
    std::string header = R"({"__metadata__":{"format":"pt"})";
    std::string data;
    for (const auto& [name, shape] : tensors) {
      std::vector<std::string> sizes;
      std::uint32_t count = 1;
      for (const unsigned size : shape) {
        sizes.push_back(std::to_string(size));
        count *= size;
      }
      const std::size_t begin = data.size();
      for (const float value : tiny_values(name, count)) data += element(value);
      header += ",\"" + prefix + name + R"(":{"dtype":")" + type + R"(","shape":[)" +
                lab::join(sizes, ",") + R"(],"data_offsets":[)" + std::to_string(begin) + ',' +
                std::to_string(data.size()) + "]}";
    }
    return pack(header + '}', data);
  }

  lab::TempFolder folder_;
};
