#include "half_product.cuh"

void add_scaled(half scale, const half* x, half* y, std::size_t n);

static void try_length(std::size_t n, bool count_requests = false) {
  const float scale = harness::Trial::random(2, 7);
  harness::Trial trial("n = %zu, scale = %g", n, scale);
  const auto x = trial.input("x", harness::exact_halves(n));
  const auto y = trial.input("y", harness::exact_halves(n));

  trial.run([&] { add_scaled(__float2half(scale), x.data(), y.data(), n); });

  std::vector<float> expected = to_floats(y.initial());
  for (std::size_t i = 0; i < n; ++i) expected[i] += scale * __half2float(x[i]);
  trial.expect_equal(y, expected);
  if (count_requests) {
    trial.expect_at_most("load_requests", 140);
    trial.expect_at_most("store_requests", 70);
  }
}

static void rehearse_length(std::size_t n) {
  harness::Rehearsal huge("n = %zu", n);
  huge.run([&] {
    add_scaled(__float2half(2), huge.input<half>("x", n), huge.in_place<half>("y", n), n);
  });
}

CHECK_CASE("even lengths, in pairs") {
  for (const std::size_t n : {0, 2, 30, 514}) try_length(n);
  try_length(4096, true);
  rehearse_length(10'000'000'000);
}

CHECK_CASE("odd lengths, in pairs") {
  for (const std::size_t n : {1, 3, 33, 511, 513, 2053}) try_length(n);
  try_length(4097, true);
}

CHECK_TIMING { try_length(1 << 23); }
