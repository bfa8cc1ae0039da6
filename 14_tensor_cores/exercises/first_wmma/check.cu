#include "half_product.cuh"

void multiply_halves(const half* a, const half* b, float* c, unsigned m, unsigned n, unsigned k);

static void try_shape(unsigned m, unsigned n, unsigned k, bool is_positive = false) {
  harness::Trial trial("m = %u, n = %u, k = %u", m, n, k);
  const auto draw = [&](std::size_t count) {
    std::vector<float> values = harness::exact_fractions(count);
    for (float& value : values) value = is_positive && value < 0 ? -value : value;
    return to_halves(values);
  };
  const auto a = trial.input("a", draw(m * k), harness::Layout().columns(k));
  const auto b = trial.input("b", draw(k * n), harness::Layout().columns(n));
  const auto c = trial.output<float>("c", m * n, harness::Layout().columns(n));

  trial.run([&] { multiply_halves(a.data(), b.data(), c.data(), m, n, k); });

  const std::vector<float> left = to_floats(a.initial());
  const std::vector<float> right = to_floats(b.initial());
  if (n == 16 && k == 16) {
    trial.recognise("transposed", c, harness::row_products(a.initial(), b.initial(), m, n, k));
  }
  trial.expect_equal(c, harness::product_of(left, right, m, n, k));
  trial.expect_at_least("tensor_flops", 2.0 * m * n * k);
}

static void rehearse_shape(unsigned m, unsigned n, unsigned k) {
  harness::Rehearsal huge("m = %u, n = %u, k = %u", m, n, k);
  huge.run([&] {
    multiply_halves(huge.input<half>("a", m * k), huge.input<half>("b", k * n),
                    huge.output<float>("c", m * n), m, n, k);
  });
}

CHECK_CASE("one square") {
  try_shape(16, 16, 16);
  try_shape(16, 16, 48);
  try_shape(16, 16, 256, true);  // sums with more bits than a half has
}

CHECK_CASE("many squares") {
  try_shape(48, 16, 32);
  try_shape(32, 144, 48);
  rehearse_shape(8192, 8192, 16);
}

CHECK_TIMING { try_shape(1024, 1024, 1024); }
