#include "half_product.cuh"

void multiply_parts(const half* a, unsigned a_pitch, const half* b, unsigned b_pitch, float* c,
                    unsigned m, unsigned n, unsigned k);

static std::vector<half> first_columns(const std::vector<half>& matrix, unsigned pitch,
                                       unsigned count) {
  std::vector<half> part;
  for (std::size_t i = 0; i < matrix.size(); ++i) {
    if (i % pitch < count) part.push_back(matrix[i]);
  }
  return part;
}

static void try_shape(unsigned m, unsigned n, unsigned k, unsigned a_pitch, unsigned b_pitch) {
  harness::Trial trial("m = %u, n = %u, k = %u, pitches %u and %u", m, n, k, a_pitch, b_pitch);
  const auto a = trial.input("a", harness::exact_halves(m * a_pitch));
  const auto b = trial.input("b", harness::exact_halves(n * b_pitch));
  const auto c = trial.output<float>("c", m * n, harness::Layout().columns(n));

  trial.run([&] { multiply_parts(a.data(), a_pitch, b.data(), b_pitch, c.data(), m, n, k); });

  const std::vector<half> left = first_columns(a.initial(), a_pitch, k);
  const std::vector<half> right = first_columns(b.initial(), b_pitch, k);
  if (n == 16 && k == 16) {
    trial.recognise("transposed", c,
                    harness::product_of(to_floats(left), to_floats(right), m, n, k));
  }
  trial.expect_equal(c, harness::row_products(left, right, m, n, k));
  trial.expect_at_least("tensor_flops", 2.0 * m * n * k);
  trial.expect_at_most("launches", 1);
}

CHECK_CASE("whole matrices") {
  try_shape(16, 16, 16, 16, 16);
  try_shape(32, 80, 48, 48, 48);
}

CHECK_CASE("parts of wider ones") {
  try_shape(16, 16, 16, 32, 48);
  try_shape(48, 32, 64, 112, 80);
}
