#include <algorithm>
#include <cmath>

#include "harness.cuh"

void nearest(const float* houses, std::size_t n, const float* stations, std::size_t m,
             float* distances);

static void try_lengths(std::size_t n, std::size_t m, bool count_bytes = false) {
  harness::Trial trial("%zu houses, %zu stations", n, m);
  const auto houses = trial.input("houses", trial.random_values(n, -1000.0F, 1000.0F));
  const auto stations = trial.input("stations", trial.random_values(m, -1000.0F, 1000.0F));
  const auto distances = trial.output<float>("distances", n);

  trial.run([&] { nearest(houses.data(), n, stations.data(), m, distances.data()); });

  std::vector<float> expected(n, INFINITY);
  for (std::size_t i = 0; i < n; ++i) {
    for (const float station : stations.initial()) {
      expected[i] = std::min(expected[i], std::abs(station - houses[i]));
    }
  }
  trial.expect_near(distances, expected);
  if (count_bytes) trial.expect_at_most("bytes_read", 100'000);
}

CHECK_CASE("many stations") { try_lengths(256, 700, true); }

CHECK_CASE("any number of houses") {
  try_lengths(1, 1);
  try_lengths(3, 40);
  try_lengths(1025, 33);
}

CHECK_CASE("both at once") {
  try_lengths(33, 513);
  try_lengths(1031, 259);
}
