#include "model_step.cuh"

using harness::Activations;
using harness::Way;

void normalise_vector(NormLayer norm, const float* x, float* y, unsigned width,
                      cudaStream_t stream);

static void try_width(unsigned width, Activations kind = Activations::ordinary,
                      Way way = Way::direct) {
  harness::Trial trial("width %u%s%s", width, words_for(kind), words_for(way));
  const harness::RandomNorm norm(trial, width);
  const auto x = trial.input("x", activations(kind, width));
  const auto y = trial.output<float>("y", width);

  const auto step = [&](cudaStream_t stream) {
    normalise_vector(norm.layer(), x.data(), y.data(), width, stream);
  };
  run_step(trial, way, step, y);

  trial.expect_near(y, norm.of(x.initial()), harness::step_tolerance);
  norm.expect_unchanged();
  expect_unchanged(x);
}

CHECK_CASE("any width") {
  for (const unsigned width : {8, 40, 264, 768, 1600}) try_width(width);
}

CHECK_CASE("huge and tiny values") {
  try_width(64, Activations::zeros);
  try_width(64, Activations::tiny);
  try_width(1600, Activations::huge);
}

CHECK_CASE("can be recorded") {
  for (const unsigned width : {768, 1600}) try_width(width, Activations::huge, Way::in_a_graph);
}
