#include "../../../16_gpt2/model.cuh"
#include "../../../16_gpt2/random_weights.hpp"
#include "gpt2_token.hpp"

int main() {
  Model model(random_weights(gpt2_124m), Launches::graph);
  model.read(0);
  print_fastest([&] { model.choose({}, true); });
}
