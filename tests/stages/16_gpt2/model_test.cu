#include <algorithm>
#include <cmath>

#include "../../../16_gpt2/files/read_weights.hpp"
#include "../../../16_gpt2/random_weights.hpp"
#include "../../../16_gpt2/slices.cuh"
#include "../../../16_gpt2/tiny_check.cuh"
#include "../support/gpu.cuh"
#include "recorded.hpp"
#include "tiny_folder.hpp"

namespace {

// `logits_after` takes the prompt's tokens in order.
template <typename Read>
float largest_difference(const RecordedRun& run, Read logits_after) {
  float largest = 0;
  for (unsigned position = 0; position < run.prompt.size(); ++position) {
    const std::vector<float> logits = logits_after(run.prompt[position]);
    for (const RecordedLogit& recorded : run.logits) {
      if (recorded.position != position) continue;
      REQUIRE(std::isfinite(logits[recorded.token]));
      largest = std::max(largest, std::abs(logits[recorded.token] - recorded.value));
    }
  }
  return largest;
}

void check_against_recording(const Weights& weights, const RecordedRun& run, float bound) {
  Model model(weights, Launches::graph);
  const float difference = largest_difference(run, [&](int token) {
    model.read(token);
    return model.logits();
  });
  CHECK(difference <= bound);
  // Past a near tie, either choice is right, and the texts may part.
  for (std::size_t i = 0; i < run.greedy.size() && run.leads[i] > 2 * bound; ++i) {
    REQUIRE(model.choose({}, i + 1 < run.greedy.size()) == run.greedy[i]);
  }
}

int pick(const std::vector<float>& logits) {
  DeviceBuffer<int> token(1);
  pick_likeliest(to_device(logits).data(), logits.size(), token.data(), nullptr);
  return to_host(token)[0];
}

int sample(const std::vector<float>& logits, float temperature, float chance) {
  DeviceBuffer<int> token(1);
  sample_token(to_device(logits).data(), logits.size(), temperature, chance, token.data(), nullptr);
  return to_host(token)[0];
}

}  // namespace

TEST_CASE("the CPU's model gives the logits of the transformers library") {
  const Weights weights = read_weights(TinyFolder().path());
  CpuModel model(weights);
  CHECK(largest_difference(recorded_tiny_run(), [&](int token) { return model.read(token); }) <
        1e-4);
}

TEST_CASE("the kernels give the library's logits and tokens, until the context is full") {
  SKIP_WITHOUT_GPU();
  check_against_recording(read_weights(TinyFolder().path()), recorded_tiny_run(), 0.01f);
}

TEST_CASE("they do so for the real model") {
  SKIP_WITHOUT_GPU();
  SKIP_WITHOUT_REAL_MODEL();
  check_against_recording(read_weights(real_folder()), recorded_real_run(), 0.1f);
}

TEST_CASE("every rung is right at a width that leaves a warp part empty") {
  SKIP_WITHOUT_GPU();
  const Weights weights = random_weights({1, 5, 13, 4});
  for (const ModelRung& rung : model_ladder) CHECK(check_against_cpu(rung, weights, 2, 1));
}

TEST_CASE("attention is right on both sides of a whole batch of positions") {
  SKIP_WITHOUT_GPU();
  CHECK(check_against_cpu(model_ladder[2], random_weights({1, 1, 9, 260}), 260, 1));
}

TEST_CASE("the widest model that is accepted runs") {
  SKIP_WITHOUT_GPU();
  const unsigned heads =
      is_simulator(require_gpu()) ? 3 : most_slices * chunk_length / 4 / head_width;
  CHECK(check_against_cpu(model_ladder[2], random_weights({1, heads, 9, 2}), 2, 1));
}

TEST_CASE("a full context is refused, and a forgotten text leaves no trace") {
  SKIP_WITHOUT_GPU();
  Model model(random_weights({1, 1, 9, 2}), Launches::graph);
  model.read(3);
  const std::vector<float> first = model.logits();
  model.read(4);
  CHECK_THROWS_WITH(model.read(5), ContainsSubstring("context is full"));
  model.forget();
  model.read(3);
  CHECK(model.logits() == first);
}

TEST_CASE("the likeliest token is the first of equals, wherever it stands") {
  SKIP_WITHOUT_GPU();
  CHECK(pick({-100}) == 0);
  CHECK(pick({-INFINITY, -INFINITY}) == 0);
  std::vector<float> logits(3000, -100);
  for (const int token : {2999, 2024, 1000, 0}) {
    logits[token] = -90;
    CHECK(pick(logits) == token);
  }
}

TEST_CASE("a sample follows the probabilities, and never takes an impossible token") {
  SKIP_WITHOUT_GPU();
  std::vector<float> logits(1000, -INFINITY);
  logits[5] = logits[6] = -100;
  logits[700] = -100 + std::log(2.0f);  // so they have a quarter, a quarter and a half
  CHECK(sample(logits, 1, 0) == 5);
  CHECK(sample(logits, 1, 0.24f) == 5);
  CHECK(sample(logits, 1, 0.26f) == 6);
  CHECK(sample(logits, 1, 0.49f) == 6);
  CHECK(sample(logits, 1, 0.51f) == 700);
  CHECK(sample(logits, 1, std::nextafter(1.0f, 0.0f)) == 700);
  CHECK(sample(logits, 0.5f, 0.32f) == 6);  // now they have a sixth, a sixth and two thirds
  CHECK(sample(logits, 0.5f, 0.34f) == 700);
  CHECK(sample(logits, 1e-6f, 0) == 700);
}
