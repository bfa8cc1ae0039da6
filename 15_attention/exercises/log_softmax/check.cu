#include "softmax_reference.cuh"

void log_softmax(const float* x, float* y, unsigned rows, unsigned columns);

static void try_shape(unsigned rows, unsigned columns, float low, float high) {
  harness::Trial trial("%u rows of %u values from %g to %g", rows, columns, low, high);
  const auto x = trial.input("x", trial.random_values(rows * columns, low, high));
  const auto y = trial.output<float>("y", rows * columns, harness::Layout().columns(columns));

  trial.run([&] { log_softmax(x.data(), y.data(), rows, columns); });

  std::vector<double> expected;
  for (unsigned row = 0; row < rows; ++row) {
    const std::vector<double> values = harness::row_of(x.initial(), row, columns);
    const double total = harness::log_sum_exp(values);
    for (const double value : values) expected.push_back(value - total);
  }
  trial.expect_near(y, expected, 2e-4);
}

static void rehearse_shape(unsigned rows, unsigned columns) {
  harness::Rehearsal huge("%u rows of %u", rows, columns);
  const std::size_t n = std::size_t{rows} * columns;
  huge.run(
      [&] { log_softmax(huge.input<float>("x", n), huge.output<float>("y", n), rows, columns); });
}

CHECK_CASE("large values") {
  try_shape(1, 1, 990, 1000);
  try_shape(3, 5, -2, 2);
  try_shape(5, 1031, 100, 110);
  rehearse_shape(100'000, 50'000);
}

CHECK_CASE("very negative values") {
  try_shape(2, 3, -1000, -990);
  try_shape(7, 257, -210, -200);
}

CHECK_CASE("values far apart") {
  try_shape(4, 7, -1000, 1000);
  try_shape(40, 131, -1000, 1000);
}
