#include "harness.cuh"

void square(const float* values, float* squares, std::size_t n);

static void try_length(std::size_t n) {
  harness::Trial trial("n = %zu", n);
  const auto values = trial.input("values", trial.random_values(n, -4.0F, 4.0F));
  const auto squares = trial.output<float>("squares", n);

  trial.run([&] { square(values.data(), squares.data(), n); });

  std::vector<float> expected(n);
  for (std::size_t i = 0; i < n; ++i) expected[i] = values[i] * values[i];
  trial.expect_near(squares, expected);
}

// Each case earns an equal share of the exercise's points.
CHECK_CASE("whole blocks") {
  for (const std::size_t n : harness::round_lengths()) try_length(n);
}

CHECK_CASE("awkward lengths") {
  for (const std::size_t n : harness::awkward_lengths()) try_length(n);
}
