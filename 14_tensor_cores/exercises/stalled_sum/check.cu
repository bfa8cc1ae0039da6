#include "halves.cuh"
#include "harness.cuh"

void dot_rows(const half* a, const half* b, float* dots, unsigned rows, unsigned columns);

using Draw = std::vector<float> (*)(std::size_t n);

static std::vector<float> ones(std::size_t n) { return std::vector<float>(n, 1); }

static std::vector<float> eighths(std::size_t n) {
  std::vector<float> values;
  for (const int count : harness::Trial::random_values(n, 1, 8)) values.push_back(count / 8.0F);
  return values;
}

template <int low, int high>
static std::vector<float> between(std::size_t n) {
  return harness::Trial::random_values<float>(n, low, high);
}

static void try_shape(unsigned rows, unsigned columns, const char* kind, Draw draw) {
  harness::Trial trial("%u rows of %u %s", rows, columns, kind);
  const auto a = trial.input("a", to_halves(draw(rows * columns)));
  const auto b = trial.input("b", to_halves(draw(rows * columns)));
  const auto dots = trial.output<float>("dots", rows);

  trial.run([&] { dot_rows(a.data(), b.data(), dots.data(), rows, columns); });

  std::vector<double> expected(rows);
  for (std::size_t i = 0; i < a.size(); ++i) {
    expected[i / columns] += double{__half2float(a[i])} * __half2float(b[i]);
  }
  trial.expect_near(dots, expected, 5e-5);
}

static void rehearse_shape(unsigned rows, unsigned columns) {
  harness::Rehearsal huge("%u rows of %u", rows, columns);
  const std::size_t n = std::size_t{rows} * columns;
  huge.run([&] {
    dot_rows(huge.input<half>("a", n), huge.input<half>("b", n), huge.output<float>("dots", rows),
             rows, columns);
  });
}

CHECK_CASE("long rows") {
  try_shape(3, 4099, "eighths", eighths);
  try_shape(1, 70'000, "ones", ones);
  rehearse_shape(100'000, 50'000);
}

CHECK_CASE("products that no half holds") {
  try_shape(5, 1, "numbers from 300 to 1000", between<300, 1000>);
  try_shape(37, 3, "numbers from 1 to 2", between<1, 2>);
  try_shape(9, 131, "numbers from 0 to 1000", between<0, 1000>);
}
