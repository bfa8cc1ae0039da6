#include "softmax_reference.cuh"

void row_moments(const float* x, float* means, float* variances, unsigned rows, unsigned columns);

// Each row has its own centre, up to `farthest` from 0.
static void try_shape(unsigned rows, unsigned columns, float farthest, float spread) {
  harness::Trial trial("%u rows of %u values, each within %g of a centre up to %g", rows, columns,
                       spread, farthest);
  std::vector<float> values;
  for (unsigned row = 0; row < rows; ++row) {
    const float centre = trial.random(farthest / 2, farthest) * (row % 2 == 0 ? 1 : -1);
    for (unsigned i = 0; i < columns; ++i) values.push_back(centre + trial.random(-spread, spread));
  }
  const auto x = trial.input("x", values);
  const auto means = trial.output<float>("means", rows);
  const auto variances = trial.output<float>("variances", rows);

  trial.run([&] { row_moments(x.data(), means.data(), variances.data(), rows, columns); });

  std::vector<double> true_means(rows);
  std::vector<double> true_variances(rows);
  for (unsigned row = 0; row < rows; ++row) {
    const std::vector<double> cells = harness::row_of(values, row, columns);
    for (const double cell : cells) true_means[row] += cell / columns;
    for (const double cell : cells)
      true_variances[row] += std::pow(cell - true_means[row], 2) / columns;
  }
  trial.expect_near(means, true_means, 2e-3);
  trial.expect_near(variances, true_variances, 2e-3);
  trial.expect_at_most("double_flops", 0);
}

static void rehearse_shape(unsigned rows, unsigned columns) {
  harness::Rehearsal huge("%u rows of %u", rows, columns);
  huge.run([&] {
    row_moments(huge.input<float>("x", std::size_t{rows} * columns),
                huge.output<float>("means", rows), huge.output<float>("variances", rows), rows,
                columns);
  });
}

CHECK_CASE("values close together, far from 0") {
  try_shape(3, 5, 1, 2);
  try_shape(6, 33, 2000, 1);
  try_shape(5, 1031, 2000, 1);
  rehearse_shape(2'000'000, 4096);
}

CHECK_CASE("equal values") {
  try_shape(2, 1, 2000, 0);
  try_shape(20, 131, 2000, 0);
}
