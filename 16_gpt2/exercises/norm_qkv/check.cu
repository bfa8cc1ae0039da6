#include "model_step.cuh"

using harness::Activations;
using harness::Way;

void norm_qkv(NormLayer norm, LinearLayer linear, const float* x, const Cursor* cursor,
              float* query, KeysAndValues cache, cudaStream_t stream);

// The position's row holds `expected`, and all the others are as they were.
static void expect_new_row(harness::Trial& trial, const harness::Array<half>& cache,
                           unsigned position, const std::vector<double>& expected) {
  const std::size_t width = expected.size();
  const std::string& name = cache.storage().name();
  const auto* now = static_cast<const half*>(cache.storage().on_host());
  for (std::size_t row = 0; row < cache.size() / width; ++row) {
    if (row == position ||
        std::memcmp(now + row * width, &cache[row * width], width * sizeof(half)) == 0)
      continue;
    trial.expect(false, "other_row_changed",
                 "Your code changed row " + std::to_string(row) + " of " + name + ".");
  }
  const std::vector<half> row(now + position * width, now + (position + 1) * width);
  trial.expect_near((name + "[position]").c_str(), row, expected, 2 * harness::step_tolerance);
}

static void try_position(unsigned width, unsigned position,
                         Activations kind = Activations::ordinary, Way way = Way::direct) {
  harness::Trial trial("width %u, position %u%s%s", width, position, words_for(kind),
                       words_for(way));
  if (position > width)
    trial.allow_host_work();  // the cache is the largest array, and is rightly left alone
  const harness::RandomNorm norm(trial, width);
  const harness::RandomLinear linear(trial, 3 * width, width, 0.25F);
  const auto x = trial.input("x", activations(kind, width));
  const harness::MovingCursor cursor(trial, way, {50'256, position});
  const auto query = trial.output<float>("query", width);
  const harness::Halves keys(trial, "cache.keys", position < 1023 ? position + 2 : 1024, width);
  const harness::Halves values(trial, "cache.values", keys.matrix().rows, width);

  const auto step = [&](cudaStream_t stream) {
    norm_qkv(norm.layer(), linear.layer(), x.data(), cursor.data(), query.data(),
             {keys.data(), values.data()}, stream);
  };
  harness::run_step(trial, way, step, [&] {
    query.storage().restore();
    keys.array().storage().restore();
    values.array().storage().restore();
    cursor.move_to_goal();
  });

  const std::vector<double> sums = linear.of(norm.of(x.initial()));
  const auto third = [&](unsigned n) {
    return std::vector<double>(sums.data() + n * width, sums.data() + (n + 1) * width);
  };
  trial.expect_near(query, third(0), 2 * harness::step_tolerance);
  expect_new_row(trial, keys.array(), position, third(1));
  expect_new_row(trial, values.array(), position, third(2));
  norm.expect_unchanged();
  linear.expect_unchanged();
  expect_unchanged(x);
  cursor.expect_unchanged();
  if (way == Way::direct) trial.expect_at_most("launches", 1);
}

static void rehearse_position(unsigned width, unsigned position) {
  harness::Rehearsal huge("width %u, position %u", width, position);
  huge.run([&] {
    const unsigned cached = (position + 1) * width;
    norm_qkv(rehearsed_norm(huge, width), rehearsed_linear(huge, 3 * width, width),
             rehearsed_vector(huge, "x", width),
             huge.values("cursor", std::vector<Cursor>{{0, position}}),
             huge.output<float>("query", width),
             {huge.partial<half>("cache.keys", cached), huge.partial<half>("cache.values", cached)},
             nullptr);
  });
}

CHECK_CASE("any position") {
  try_position(64, 0, Activations::zeros);
  try_position(64, 3, Activations::tiny);
  try_position(192, 5);
}

CHECK_CASE("the real sizes") {
  try_position(768, 2, Activations::huge);
  rehearse_position(1600, 1023);
}

CHECK_CASE("follows the cursor") {
  try_position(128, 1023, Activations::ordinary, Way::in_a_graph);
}

CHECK_TIMING { try_position(768, 500); }
