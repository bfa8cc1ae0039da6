// config.json and model.safetensors.
#include <tuple>

#include "../../../16_gpt2/files/read_weights.hpp"
#include "../../../16_gpt2/files/safetensors.hpp"
#include "refusal.hpp"
#include "tiny_folder.hpp"

namespace {

namespace fs = std::filesystem;
using Pairs = std::initializer_list<std::pair<std::string, std::string>>;

bool holds_tensor(const std::vector<float>& values, const std::string& name, unsigned count) {
  return values == tiny_values(name, count);
}

void check_norm(const Norm& norm, const std::string& name) {
  CAPTURE(name);
  CHECK(holds_tensor(norm.gain, name + ".weight", 128));
  CHECK(holds_tensor(norm.bias, name + ".bias", 128));
}

void check_linear(const Linear& linear, const std::string& name, unsigned in, unsigned out) {
  CAPTURE(name);
  REQUIRE(linear.weights.size() == in * out);
  std::vector<float> as_stored;
  as_stored.reserve(in * out);
  for (unsigned i = 0; i < in * out; ++i)
    as_stored.push_back(linear.weights[i % out * in + i / out]);
  CHECK(holds_tensor(as_stored, name + ".weight", in * out));
  CHECK(holds_tensor(linear.bias, name + ".bias", out));
}

std::string refusal_of_model(const fs::path& folder) {
  return refusal([&] { read_weights(folder); });
}

std::string one_tensor(const std::string& type, const std::string& shape,
                       const std::string& offsets) {
  return R"({"x":{"dtype":")" + type + R"(","shape":)" + shape + R"(,"data_offsets":)" + offsets +
         "}}";
}

}  // namespace

TEST_CASE_METHOD(TinyFolder, "every weight arrives in its place and matrices are transposed") {
  std::tie(prefix, type) = GENERATE(table<std::string, std::string>(
      {{"", "F32"}, {"transformer.", "F32"}, {"", "F16"}, {"transformer.", "BF16"}}));
  tensors["h.0.attn.bias"] = {1, 1, 32, 32};  // the causal mask, which the published file has
  write();
  const Weights weights = read_weights(path());
  CHECK(weights.shape.heads == 2);
  CHECK(weights.shape.vocabulary == 300);
  CHECK(weights.shape.context == 32);
  CHECK(holds_tensor(weights.tokens, "wte.weight", 300 * 128));
  CHECK(holds_tensor(weights.positions, "wpe.weight", 32 * 128));
  check_norm(weights.final_norm, "ln_f");
  REQUIRE(weights.layers.size() == 2);
  for (const int i : {0, 1}) {
    const Layer& layer = weights.layers[i];
    const std::string name = "h." + std::to_string(i);
    check_norm(layer.attention_norm, name + ".ln_1");
    check_linear(layer.qkv, name + ".attn.c_attn", 128, 384);
    check_linear(layer.attention_out, name + ".attn.c_proj", 128, 128);
    check_norm(layer.mlp_norm, name + ".ln_2");
    check_linear(layer.expand, name + ".mlp.c_fc", 128, 512);
    check_linear(layer.contract, name + ".mlp.c_proj", 512, 128);
  }
}

TEST_CASE_METHOD(TinyFolder, "the shape needs only the sizes in config.json") {
  config.erase("activation_function");
  config.erase("layer_norm_epsilon");
  config["n_inner"] = "null";
  config["n_layer"] = "7";
  write();
  fs::remove(path() / "model.safetensors");
  CHECK(read_shape(path()).layers == 7);
  CHECK(read_shape(path()).width() == 128);
}

TEST_CASE_METHOD(TinyFolder, "the smallest and the largest halves are read exactly") {
  lab::write_file(path() / "x",
                  pack(one_tensor("F16", "[3]", "[0,6]"), "\x01\x80\xFF\x03\xFF\x7B"));
  CHECK(files::Safetensors(path() / "x").read("x", {3}) ==
        std::vector<float>{-0x1p-24f, 1023 * 0x1p-24f, 65504});
}

TEST_CASE_METHOD(TinyFolder, "a wrong path is named") {
  CHECK(refusal_of_model(path() / "no") == (path() / "no: there is no such folder").string());
  CHECK_THAT(refusal_of_model(path() / "two\nlines"), ContainsSubstring("no such folder"));
  CHECK_THAT(refusal_of_model(path() / "config.json"), ContainsSubstring("config.json: is a file"));
  fs::remove(path() / "model.safetensors");
  CHECK_THAT(refusal_of_model(path()), ContainsSubstring("model.safetensors: there is no such"));
  fs::create_directory(path() / "model.safetensors");
  CHECK_THAT(refusal_of_model(path()), ContainsSubstring("model.safetensors: is not an ordinary"));
}

TEST_CASE_METHOD(TinyFolder, "a failed download is recognised") {
  const std::string file = GENERATE("config.json", "model.safetensors");
  const std::string whole = lab::read_file(path() / file);
  for (const auto& [contents, cause] :
       Pairs{{"", "is empty"},
             {"version https://git-lfs.github.com/spec/v1\noid sha256:00\n", "is a git-lfs"},
             {"\n<!DOCTYPE html>\n<html></html>", "is a web page"},
             {"Entry not found", file == "config.json" ? "has invalid JSON" : "is not a safet"},
             {whole.substr(0, 5), "is cut off"},
             {whole.substr(0, 100), "is cut off"},
             {whole.substr(0, whole.size() - 1), "is cut off"}}) {
    lab::write_file(path() / file, contents);
    CHECK_THAT(refusal_of_model(path()), ContainsSubstring(file + ": " + cause));
  }
}

TEST_CASE_METHOD(TinyFolder, "a model that the kernels would get wrong is refused") {
  const auto [key, value, cause] = GENERATE(table<std::string, std::string, std::string>(
      {{"model_type", "\"bert\"", "the model is \"bert\", not GPT-2"},
       {"model_type", "null", "has no model_type"},
       {"n_head", "4", "n_embd is 128 and n_head is 4, but the kernels need heads that are 64"},
       {"n_head", "0", "n_head is 0, not a whole number"},
       {"n_head", "null", "has no n_head"},
       {"n_layer", "-2", "n_layer is -2"},
       {"n_layer", "2.5", "n_layer is 2.5"},
       {"n_layer", "\"2\"", "n_layer is \"2\""},
       {"n_layer", "[2]", "n_layer is an array"},
       {"n_layer", "1e999", "has a number that is too large"},
       {"n_layer", "2,", "has invalid JSON at byte"},
       {"vocab_size", "4294967596", "vocab_size is 4294967596"},
       {"n_positions", "18446744073709551615", "n_positions is 18446744073709551615"},
       {"activation_function", "\"gelu\"", "activation_function is \"gelu\", but"},
       {"layer_norm_epsilon", "1e-12", "layer_norm_epsilon is 1e-12, but the kernels need 1e-05"},
       {"n_inner", "256", "n_inner is 256"},
       {"scale_attn_weights", "false", "scale_attn_weights is false"},
       {"scale_attn_by_inverse_layer_idx", "true", "scale_attn_by_inverse_layer_idx is true"},
       {"add_cross_attention", "true", "add_cross_attention is true"},
       {"tie_word_embeddings", "false", "tie_word_embeddings is false"}}));
  config[key] = value;
  tensors.clear();
  write();
  CHECK_THAT(refusal_of_model(path()), ContainsSubstring("config.json: " + cause));
}

TEST_CASE_METHOD(TinyFolder, "weights that do not fit config.json are refused") {
  std::string cause;
  SECTION("a layer too few") {
    config["n_layer"] = "3";
    cause = "has no tensor \"h.2.ln_1.weight\"";
  }
  SECTION("a layer too many") {
    config["n_layer"] = "1";
    cause = "has more layers than the 1 of config.json";
  }
  SECTION("a matrix the other way round") {
    tensors["h.1.mlp.c_fc.weight"] = {512, 128};
    cause =
        "tensor \"h.1.mlp.c_fc.weight\" has the shape [512, 128], but the model needs [128, 512]";
  }
  write();
  CHECK_THAT(refusal_of_model(path()), ContainsSubstring("model.safetensors: " + cause));
}

TEST_CASE_METHOD(TinyFolder, "a damaged header or tensor is refused") {
  for (const auto& [header, cause] :
       Pairs{{"[]", "has an array where a JSON object belongs"},
             {"{]", "has invalid JSON at byte 2"},
             {R"({"x\n":1})", "lacks a valid dtype"},
             {one_tensor("F32", "[-2]", "[0,8]"), "lacks a valid dtype"},
             {one_tensor("F32", "[2]", "[0]"), "lacks a valid dtype"},
             {one_tensor("F32", "[2]", "[8,0]"), "ends before it begins"},
             {one_tensor("F32", "[2]", "[4,12]"), "goes past its end"},
             {one_tensor("F32", "[2]", "[0,18446744073709551615]"), "goes past its end"},
             {one_tensor("F32", "[4611686018427387906]", "[0,8]"), "has the shape"},
             {one_tensor("F32", "[2]", "[0,4]"), "has 4 bytes, but its shape needs 8"},
             {one_tensor("I8", "[2]", "[0,2]"), "has the type \"I8\""},
             {one_tensor("F32", "[2]", "[0,8]"), "holds an infinity or a NaN"},
             {one_tensor("F16", "[2]", "[0,4]"), "holds an infinity or a NaN"}}) {
    const fs::path file = path() / "x";
    lab::write_file(file, pack(header, std::string(8, '\xFF')));
    CHECK_THAT(refusal([&] { files::Safetensors(file).read("x", {2}); }),
               ContainsSubstring(file.string()) && ContainsSubstring(cause));
  }
}

TEST_CASE("the real model has 124 million weights") {
  SKIP_WITHOUT_REAL_MODEL();
  const Weights weights = read_weights(real_folder());
  std::size_t count = weights.tokens.size() + weights.positions.size();
  const auto add_norm = [&](const Norm& norm) { count += norm.gain.size() + norm.bias.size(); };
  for (const Layer& layer : weights.layers) {
    add_norm(layer.attention_norm);
    add_norm(layer.mlp_norm);
    for (const Linear* part : {&layer.qkv, &layer.attention_out, &layer.expand, &layer.contract}) {
      count += part->weights.size() + part->bias.size();
    }
  }
  add_norm(weights.final_norm);
  CHECK(count == 124'439'808);
}
