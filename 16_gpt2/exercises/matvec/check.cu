#include "model_step.cuh"

using harness::Way;

void matvec(WeightMatrix matrix, const float* x, float* y, cudaStream_t stream);

static void try_shape(unsigned rows, unsigned columns, Way way = Way::direct,
                      bool count_sectors = false) {
  harness::Trial trial("%u rows, %u columns%s", rows, columns, words_for(way));
  const harness::Halves weights(trial, "weights", rows, columns);
  const auto x = trial.input("x", harness::whole_activations(columns));
  const auto y = trial.output<float>("y", rows);

  const auto step = [&](cudaStream_t stream) {
    matvec(weights.matrix(), x.data(), y.data(), stream);
  };
  run_step(trial, way, step, y);

  trial.expect_equal(y, weights.times(harness::to_doubles(x.initial())));
  expect_unchanged(weights.array(), x);
  if (count_sectors) {
    trial.expect_at_most("load_sectors", rows * columns / 2.0);
    trial.expect_at_least("threads", 8 * rows);
  }
}

static void rehearse_shape(unsigned rows, unsigned columns) {
  harness::Rehearsal huge("%u rows, %u columns", rows, columns);
  huge.run([&] {
    matvec(rehearsed_matrix(huge, rows, columns), rehearsed_vector(huge, "x", columns),
           huge.output<float>("y", rows), nullptr);
  });
}

CHECK_CASE("any shape") {
  try_shape(1, 8);
  try_shape(37, 40);
  try_shape(1031, 8);
  try_shape(13, 776);
  try_shape(19, 6400);
  rehearse_shape(50'257, 768);
}

CHECK_CASE("can be recorded") {
  try_shape(13, 768, Way::in_a_graph);
  try_shape(19, 3072, Way::in_a_graph);
}

CHECK_CASE("whole sectors, and many threads") { try_shape(64, 768, Way::direct, true); }

CHECK_TIMING { try_shape(50'257, 768); }
