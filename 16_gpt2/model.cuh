// GPT-2 on the card: it reads a text token by token, and says which token should come next.
#pragma once

#include <optional>
#include <stdexcept>
#include <vector>

#include "../common/buffer.cuh"
#include "../common/cuda_check.cuh"
#include "device_weights.cuh"
#include "graph.cuh"
#include "layer.cuh"
#include "steps.cuh"
#include "weights.hpp"

enum class Launches { separate, fused, graph };

struct ModelRung {
  const char* name;
  Launches launches;
};

constexpr ModelRung model_ladder[] = {{"gpt2_separate", Launches::separate},
                                      {"gpt2_fused", Launches::fused},
                                      {"gpt2_graph", Launches::graph}};

static __global__ void set_cursor(Cursor* cursor, Cursor value) { *cursor = value; }

class Model {
 public:
  Model(const Weights& weights, Launches launches)
      : shape_(weights.shape), launches_(launches), weights_(weights), work_(shape_) {
    if (launches == Launches::graph) graph_.emplace(stream_, [this] { queue_layers(); });
  }

  // Queues the work for the text's next token, and does not wait for it.
  void read(int token) {
    if (position_ == shape_.context) throw std::runtime_error("the model's context is full");
    set_cursor<<<1, 1, 0, stream_>>>(work_.cursor.data(), {token, position_++});
    CUDA_CHECK(cudaGetLastError());
    graph_ ? graph_->launch(stream_) : queue_layers();
  }

  // Begins another text. Its keys and values will overwrite those in the cache.
  void forget() { position_ = 0; }

  // These three are about the token after the one that was read last.
  std::vector<float> logits() {
    queue_logits();
    CUDA_CHECK(cudaStreamSynchronize(stream_));
    return to_host(logits_);
  }

  int likeliest() {
    queue_logits();
    pick_likeliest(logits_.data(), shape_.vocabulary, choice_.data(), stream_);
    return await_choice();
  }

  int sample(float temperature, float chance) {
    queue_logits();
    sample_token(logits_.data(), shape_.vocabulary, temperature, chance, choice_.data(), stream_);
    return await_choice();
  }

 private:
  void queue_layers() {
    embed_token(work_.cursor.data(), weights_.tokens, weights_.positions, work_.x.data(), stream_);
    const auto queue = launches_ == Launches::separate ? queue_separate_layer : queue_fused_layer;
    for (const DeviceLayer& layer : weights_.layers) queue(layer, work_, stream_);
  }

  void queue_logits() {
    float* normed = work_.normed.data();
    normalise_vector(weights_.final_norm, work_.x.data(), normed, work_.width, stream_);
    matvec(weights_.tokens, normed, logits_.data(), stream_);
  }

  int await_choice() {
    CUDA_CHECK(cudaStreamSynchronize(stream_));
    return *choice_.data();
  }

  Shape shape_;
  Launches launches_;
  DeviceWeights weights_;
  Workspace work_;
  DeviceBuffer<float> logits_{shape_.vocabulary};
  PinnedBuffer<int> choice_{1};  // a kernel writes it directly, which saves a copy
  Stream stream_;
  std::optional<Graph> graph_;
  unsigned position_ = 0;
};
