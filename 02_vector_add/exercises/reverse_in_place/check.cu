#include "harness.cuh"

void reverse(int* values, std::size_t n);

static void try_length(std::size_t n) {
  harness::Trial trial("n = %zu", n);
  const auto values = trial.input("values", trial.random_values(n, 0, 999'999));

  trial.run([&] { reverse(values.data(), n); });

  trial.expect_equal(values, std::vector<int>(values.initial().rbegin(), values.initial().rend()));
}

CHECK_CASE("whole blocks") {
  for (const std::size_t n : harness::round_lengths()) try_length(n);
}

CHECK_CASE("awkward lengths") {
  try_length(0);
  for (const std::size_t n : harness::awkward_lengths()) try_length(n);
}
