#include "../../../16_gpt2/cpu_model.hpp"
#include "../../../16_gpt2/random_weights.hpp"
#include "gpt2_token.hpp"

int main() {
  const Weights weights = random_weights(gpt2_124m);
  CpuModel model(weights);
  int token = 0;
  print_fastest([&] {
    const std::vector<float> logits = model.read(token);
    token = static_cast<int>(std::max_element(logits.begin(), logits.end()) - logits.begin());
  });
}
