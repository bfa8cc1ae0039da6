#include "model_step.cuh"

using harness::Way;

void add_linear(LinearLayer linear, const float* x, float* y, cudaStream_t stream);

static void try_shape(unsigned rows, unsigned columns, Way way = Way::direct) {
  harness::Trial trial("%u rows, %u columns%s", rows, columns, words_for(way));
  const harness::RandomLinear linear(trial, rows, columns);
  const auto x = trial.input("x", harness::whole_activations(columns));
  const auto y = trial.input("y", harness::whole_activations(rows));

  const auto step = [&](cudaStream_t stream) {
    add_linear(linear.layer(), x.data(), y.data(), stream);
  };
  run_step(trial, way, step, y);

  std::vector<double> expected = linear.of(harness::to_doubles(x.initial()));
  const std::vector<double> overwritten = expected;
  for (unsigned row = 0; row < rows; ++row) expected[row] += y[row];
  trial.recognise("no_residual", y, overwritten);
  trial.expect_equal(y, expected);
  linear.expect_unchanged();
  expect_unchanged(x);
  if (way == Way::direct) trial.expect_at_most("launches", 1);
  trial.expect_at_least("threads", 8 * rows);
}

static void rehearse_shape(unsigned rows, unsigned columns) {
  harness::Rehearsal huge("%u rows, %u columns", rows, columns);
  huge.run([&] {
    add_linear(rehearsed_linear(huge, rows, columns), rehearsed_vector(huge, "x", columns),
               huge.in_place<float>("y", rows), nullptr);
  });
}

CHECK_CASE("rows of whole warps") {
  try_shape(1, 32);
  try_shape(13, 768);
  try_shape(19, 6400);
  rehearse_shape(1600, 6400);
}

CHECK_CASE("short rows") {
  try_shape(37, 40);
  try_shape(1600, 8);
}

CHECK_CASE("can be recorded") {
  try_shape(13, 768, Way::in_a_graph);
  try_shape(19, 3072, Way::in_a_graph);
}

CHECK_TIMING { try_shape(768, 3072); }
