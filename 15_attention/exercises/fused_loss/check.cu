#include "softmax_reference.cuh"

void cross_entropy(const float* scores, const unsigned* targets, float* losses, unsigned rows,
                   unsigned columns);

static void try_shape(unsigned rows, unsigned columns, float low, float high,
                      bool count_reads = false) {
  harness::Trial trial("%u rows of %u scores from %g to %g", rows, columns, low, high);
  const auto scores = trial.input("scores", trial.random_values(rows * columns, low, high));
  const auto targets = trial.input("targets", trial.random_values(rows, 0U, columns - 1));
  const auto losses = trial.output<float>("losses", rows);

  trial.run([&] { cross_entropy(scores.data(), targets.data(), losses.data(), rows, columns); });

  std::vector<double> expected;
  for (unsigned row = 0; row < rows; ++row) {
    const std::vector<double> values = harness::row_of(scores.initial(), row, columns);
    expected.push_back(harness::log_sum_exp(values) - values[targets[row]]);
  }
  trial.expect_near(losses, expected, 2e-4);
  trial.expect_at_most("launches", 1);
  trial.expect_at_most("bytes_written", 16 * rows);
  if (count_reads) trial.expect_at_most("bytes_read", 260'000);
}

static void rehearse_shape(unsigned rows, unsigned columns) {
  harness::Rehearsal huge("%u rows of %u", rows, columns);
  huge.run([&] {
    cross_entropy(huge.input<float>("scores", std::size_t{rows} * columns),
                  huge.input<unsigned>("targets", rows), huge.output<float>("losses", rows), rows,
                  columns);
  });
}

CHECK_CASE("one kernel, for any shape") {
  try_shape(1, 1, -3, 3);
  try_shape(37, 3, -3, 3);
  try_shape(5, 131, 950, 1000);
  try_shape(3, 1031, -1000, -990);
  rehearse_shape(100'000, 50'000);
}

CHECK_CASE("each score is read once") { try_shape(1, 60'000, 100, 120, true); }

CHECK_TIMING { try_shape(256, 50'257, -10, 10); }
