#include "halves.cuh"
#include "softmax_reference.cuh"

void rms_norm(const half* x, const half* gain, half* y, unsigned rows, unsigned columns);

static void try_shape(unsigned rows, unsigned columns, float low = -1, float high = 3) {
  harness::Trial trial("%u rows of %u values from %g to %g", rows, columns, low, high);
  const auto x = trial.input("x", to_halves(trial.random_values(rows * columns, low, high)));
  const auto gain = trial.input("gain", to_halves(trial.random_values(columns, -2.0F, 2.0F)));
  const auto y = trial.output<half>("y", rows * columns, harness::Layout().columns(columns));

  trial.run([&] { rms_norm(x.data(), gain.data(), y.data(), rows, columns); });

  const std::vector<float> values = to_floats(x.initial());
  std::vector<double> expected;
  for (unsigned row = 0; row < rows; ++row) {
    const std::vector<double> cells = harness::row_of(values, row, columns);
    double squares = 0;
    for (const double cell : cells) squares += cell * cell;
    const double root = std::sqrt(squares / columns + 1e-5);
    for (unsigned i = 0; i < columns; ++i)
      expected.push_back(cells[i] / root * __half2float(gain[i]));
  }
  trial.expect_near(y, expected, 2e-3);
}

static void rehearse_shape(unsigned rows, unsigned columns) {
  harness::Rehearsal huge("%u rows of %u", rows, columns);
  const std::size_t n = std::size_t{rows} * columns;
  huge.run([&] {
    rms_norm(huge.input<half>("x", n), huge.input<half>("gain", columns), huge.output<half>("y", n),
             rows, columns);
  });
}

CHECK_CASE("any shape") {
  try_shape(1, 1);
  try_shape(37, 3);
  try_shape(5, 257);
  try_shape(2, 8192);
  rehearse_shape(1'000'000, 8192);
}

CHECK_CASE("large values") { try_shape(9, 131, -1000, 1000); }

CHECK_CASE("tiny values, and zeros") {
  try_shape(2, 5, 0, 0);
  try_shape(9, 131, -0.004F, 0.004F);
}

CHECK_TIMING { try_shape(2048, 4096); }
