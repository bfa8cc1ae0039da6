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

static __global__ void set_cursor(Cursor* cursor, int token, unsigned position) {
  *cursor = {token, position};
}

static __global__ void set_cursor_from(Cursor* cursor, const int* token, unsigned position) {
  *cursor = {*token, position};
}

// How to choose the next token. At a temperature of 0 it is the likeliest.
struct Choice {
  float temperature = 0;
  float chance = 0;  // a random number from 0 up to 1
};

class Model {
 public:
  Model(const Weights& weights, Launches launches)
      : shape_(weights.shape), launches_(launches), weights_(weights), work_(shape_) {
    if (launches == Launches::graph) graph_.emplace(stream_, [this] { queue_layers(); });
  }

  // The card must have finished with the members before they go.
  ~Model() { CUDA_CHECK(cudaStreamSynchronize(stream_)); }

  // Queues the work for the text's next token, and does not wait for it.
  void read(int token) {
    set_cursor<<<1, 1, 0, stream_>>>(work_.cursor.data(), token, next_position());
    run_layers();
  }

  // Begins another text. Its keys and values will overwrite those in the cache.
  void forget() { position_ = 0; }

  // For the token after the one that was read last.
  std::vector<float> logits() {
    queue_logits();
    CUDA_CHECK(cudaStreamSynchronize(stream_));
    return to_host(logits_);
  }

  // Chooses the next token. If the model is to read it too, the card starts on that before the host
  // has even seen the token, and so never waits for the host.
  int choose(Choice choice, bool then_read) {
    queue_logits();
    if (choice.temperature > 0) {
      sample_token(logits_.data(), shape_.vocabulary, choice.temperature, choice.chance,
                   token_.data(), stream_);
    } else {
      pick_likeliest(logits_.data(), shape_.vocabulary, token_.data(), stream_);
    }
    CUDA_CHECK(cudaEventRecord(chosen_, stream_));
    if (then_read) {
      set_cursor_from<<<1, 1, 0, stream_>>>(work_.cursor.data(), token_.data(), next_position());
      run_layers();
    }
    CUDA_CHECK(cudaEventSynchronize(chosen_));
    return *token_.data();
  }

 private:
  unsigned next_position() {
    if (position_ == shape_.context) throw std::runtime_error("the model's context is full");
    return position_++;
  }

  void run_layers() {
    CUDA_CHECK(cudaGetLastError());
    graph_ ? graph_->launch(stream_) : queue_layers();
  }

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

  Shape shape_;
  Launches launches_;
  DeviceWeights weights_;
  Workspace work_;
  DeviceBuffer<float> logits_{shape_.vocabulary};
  PinnedBuffer<int> token_{1};  // a kernel writes it directly, which saves a copy
  Stream stream_;
  Event chosen_;
  std::optional<Graph> graph_;
  unsigned position_ = 0;
};
