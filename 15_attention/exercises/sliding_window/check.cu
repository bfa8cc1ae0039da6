#include "softmax_reference.cuh"

void window_attention(const float* q, const float* k, const float* v, float* out, unsigned length,
                      unsigned window);

constexpr unsigned width = 32;

// The first columns of q and k add about `offset` to every score.
static void try_length(unsigned length, unsigned window, float offset = 0,
                       bool count_reads = false) {
  harness::Trial trial("length = %u, window = %u, scores around %g", length, window, offset);
  const auto draw = [&](float first_column) {
    std::vector<float> values = trial.random_values(length * width, -2.0F, 2.0F);
    for (unsigned row = 0; offset != 0 && row < length; ++row) values[row * width] = first_column;
    return values;
  };
  const auto q = trial.input("q", draw(offset / 8));
  const auto k = trial.input("k", draw(8 * std::sqrt(32.0F)));
  const auto v = trial.input("v", trial.random_values(length * width, -1.0F, 1.0F));
  const auto out = trial.output<float>("out", length * width, harness::Layout().columns(width));

  trial.run([&] { window_attention(q.data(), k.data(), v.data(), out.data(), length, window); });

  const double scale = 1 / std::sqrt(32.0);
  trial.expect_near(
      out, harness::attention_of(q.initial(), k.initial(), v.initial(), width, scale, window),
      1e-3);
  if (length < 100) trial.allow_serial_work();  // a query's window is much of such a sequence
  trial.expect_at_most("launches", 1);
  if (count_reads) trial.expect_at_most("bytes_read", 5'000'000);
}

static void rehearse_length(unsigned length, unsigned window) {
  harness::Rehearsal huge("length = %u, window = %u", length, window);
  const std::size_t n = std::size_t{length} * width;
  huge.run([&] {
    window_attention(huge.input<float>("q", n), huge.input<float>("k", n),
                     huge.input<float>("v", n), huge.output<float>("out", n), length, window);
  });
}

CHECK_CASE("any length and window") {
  try_length(1, 1);
  try_length(3, 1);
  try_length(7, 3);
  try_length(9, 1'000'000);
  try_length(53, 37);
}

CHECK_CASE("scores far from 0") {
  try_length(11, 4, 150);
  try_length(33, 5, -150);
}

CHECK_CASE("reads only the window") {
  try_length(400, 4, 0, true);
  rehearse_length(1'000'000, 2);
}

CHECK_TIMING { try_length(32'768, 64); }
