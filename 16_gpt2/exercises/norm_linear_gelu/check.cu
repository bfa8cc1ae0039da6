#include "model_step.cuh"

using harness::Activations;
using harness::Way;

void norm_linear_gelu(NormLayer norm, LinearLayer linear, const float* x, float* y,
                      cudaStream_t stream);

// Small weights keep the sums where GELU bends. Beside huge activations, large ones take the sums
// to where an exp of them overflows.
static void try_shape(unsigned rows, unsigned width, Activations kind = Activations::ordinary,
                      Way way = Way::direct) {
  harness::Trial trial("%u rows, width %u%s%s", rows, width, words_for(kind), words_for(way));
  const harness::RandomNorm norm(trial, width);
  const float scale = kind == Activations::huge ? 2 : width > 64 ? 0.0625F : 0.5F;
  const harness::RandomLinear linear(trial, rows, width, scale);
  const auto x = trial.input("x", activations(kind, width));
  const auto y = trial.output<float>("y", rows);

  const auto step = [&](cudaStream_t stream) {
    norm_linear_gelu(norm.layer(), linear.layer(), x.data(), y.data(), stream);
  };
  run_step(trial, way, step, y);

  std::vector<double> expected = linear.of(norm.of(x.initial()));
  for (double& v : expected) v *= 0.5 * (1 + std::tanh(0.7978845608 * (v + 0.044715 * v * v * v)));
  trial.expect_near(y, expected, harness::step_tolerance);
  norm.expect_unchanged();
  linear.expect_unchanged();
  expect_unchanged(x);
  trial.expect_at_most("launches", way == Way::direct ? 1 : 2);  // the graph is launched twice
}

static void rehearse_shape(unsigned rows, unsigned width) {
  harness::Rehearsal huge("%u rows, width %u", rows, width);
  huge.run([&] {
    norm_linear_gelu(rehearsed_norm(huge, width), rehearsed_linear(huge, rows, width),
                     rehearsed_vector(huge, "x", width), huge.output<float>("y", rows), nullptr);
  });
}

CHECK_CASE("any shape") {
  try_shape(1, 8);
  try_shape(37, 40);
  try_shape(1031, 8);
  try_shape(19, 1600);
  rehearse_shape(6400, 1600);
}

CHECK_CASE("huge and tiny values") {
  try_shape(9, 64, Activations::zeros);
  try_shape(9, 64, Activations::tiny);
  try_shape(37, 768, Activations::huge);
}

CHECK_CASE("can be recorded") { try_shape(19, 768, Activations::ordinary, Way::in_a_graph); }

CHECK_TIMING { try_shape(3072, 768); }
