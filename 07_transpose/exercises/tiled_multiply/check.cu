#include "harness.cuh"

void multiply(const float* a, const float* b, float* c, std::size_t rows, std::size_t inner,
              std::size_t columns);

// Small whole numbers never round, so every order of adding gives the same result.
static std::vector<float> whole_numbers(std::size_t n) {
  const std::vector<int> values = harness::Trial::random_values(n, 1, 9);
  return {values.begin(), values.end()};
}

// Eighths are as exact, and show up a sum that is kept in an int.
static std::vector<float> eighths(std::size_t n) {
  std::vector<float> values = whole_numbers(n);
  for (float& value : values) value /= 8;
  return values;
}

static void try_shape(std::size_t rows, std::size_t inner, std::size_t columns,
                      bool count_bytes = false) {
  harness::Trial trial("rows = %zu, inner = %zu, columns = %zu", rows, inner, columns);
  const auto a = trial.input("a", whole_numbers(rows * inner));
  const auto b = trial.input("b", eighths(inner * columns));
  const auto c = trial.output<float>("c", rows * columns, harness::Layout().columns(columns));

  trial.run([&] { multiply(a.data(), b.data(), c.data(), rows, inner, columns); });

  std::vector<float> expected(rows * columns);
  for (std::size_t i = 0; i < expected.size(); ++i) {
    for (std::size_t k = 0; k < inner; ++k) {
      expected[i] += a[i / columns * inner + k] * b[k * columns + i % columns];
    }
  }
  trial.expect_equal(c, expected);
  if (count_bytes) trial.expect_at_most("bytes_read", 0.5 * rows * inner * columns * sizeof(float));
}

CHECK_CASE("whole tiles") { try_shape(32, 64, 32); }

CHECK_CASE("any shape") {
  try_shape(1, 1, 1);
  try_shape(2, 3, 4);
  try_shape(1, 70, 1);
  try_shape(37, 1, 5);
  try_shape(19, 35, 41);
}

CHECK_CASE("few loads") { try_shape(32, 64, 64, true); }
