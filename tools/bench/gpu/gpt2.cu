// Stage 16 beside the same model made of PyTorch's kernels. Both have random weights.
#include <deque>

#include "../../../16_gpt2/cpu_model.hpp"
#include "../../../16_gpt2/model.cuh"
#include "../../../16_gpt2/random_weights.hpp"
#include "../../../16_gpt2/tiny_check.cuh"
#include "pytorch.hpp"
#include "race.cuh"

namespace bench {
namespace {

constexpr Shape gpt2_124m{12, 12, 50257, 1024};
constexpr unsigned tokens = 256;

// The host sees each token as it is chosen, as it does when it prints them.
void generate(Model& model) {
  model.forget();
  model.read(0);
  for (unsigned i = 1; i <= tokens; ++i) model.choose({}, i < tokens);
}

}  // namespace

void race_gpt2(std::vector<Race>& races) {
  const Weights weights = random_weights(gpt2_124m);
  const std::vector<float> expected = CpuModel(weights).read(0);
  const std::size_t width = gpt2_124m.width();
  const std::size_t matrices = (12 * width * gpt2_124m.layers + gpt2_124m.vocabulary) * width;

  const std::string work = "GPT-2, " + std::to_string(tokens) + " tokens";
  std::deque<Model> models;
  std::vector<Contestant> contestants;
  for (const ModelRung& rung : model_ladder) {
    Model& model = models.emplace_back(weights, rung.launches);
    const auto is_right = [&] {
      return !first_mismatch(model.logits().data(), expected.data(), expected.size(),
                             logit_tolerance);
    };
    require_right(work, {{rung.name, 0, [&] { model.read(0); }}}, {[] {}, is_right});
    contestants.push_back({rung.name, tokens * matrices * sizeof(half), [&] { generate(model); }});
  }
  append_with_pytorch(races, {{{work, time_in_turn(contestants), {}, Amount{tokens, "token"}},
                               "gpt2:12,12,50257," + std::to_string(tokens),
                               {{"gpt2_graph", {"PyTorch in a graph"}, 1.5}}}});
}

}  // namespace bench
