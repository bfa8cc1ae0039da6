#include "model_step.cuh"

using harness::Way;

void attend_cached(const float* query, KeysAndValues cache, const Cursor* cursor, float* y,
                   unsigned heads, cudaStream_t stream);

constexpr unsigned head_width = 64;

enum class Scores { ordinary, huge, far_below_zero };

static std::vector<double> attention(const std::vector<float>& query, const harness::Halves& keys,
                                     const harness::Halves& values, unsigned count) {
  std::vector<double> y(query.size());
  std::vector<double> weights(count);
  for (unsigned first = 0; first < query.size(); first += head_width) {
    double largest = -HUGE_VAL;
    for (unsigned p = 0; p < count; ++p) {
      double dot = 0;
      for (unsigned c = first; c < first + head_width; ++c) dot += query[c] * keys.at(p, c);
      weights[p] = dot / 8;
      largest = std::fmax(largest, weights[p]);
    }
    double sum = 0;
    for (double& weight : weights) sum += weight = std::exp(weight - largest);
    for (unsigned c = first; c < first + head_width; ++c) {
      double mixed = 0;
      for (unsigned p = 0; p < count; ++p) mixed += weights[p] * values.at(p, c);
      y[c] = mixed / sum;
    }
  }
  return y;
}

static std::vector<float> query_for(Scores scores, const harness::Halves& keys, unsigned position) {
  const unsigned width = keys.matrix().columns;
  const float size = scores == Scores::huge ? 250 : 3;
  std::vector<float> query = harness::Trial::random_values(width, -size, size);
  for (unsigned c = 0; c < width; ++c) {
    // The newest position gets enough weight to be missed, even among a thousand.
    if (scores == Scores::ordinary && position > 100) query[c] += keys.at(position, c);
    if (scores != Scores::far_below_zero) continue;
    for (unsigned p = 0; p <= position; ++p) query[c] -= 100 * keys.at(p, c);
  }
  return query;
}

// The cache ends with the position's row, so that to read a later one is out of bounds.
static void try_position(unsigned heads, unsigned position, Scores scores = Scores::ordinary,
                         Way way = Way::direct) {
  const char* words[] = {"", ", scores in the hundreds", ", scores far below 0"};
  harness::Trial trial("heads = %u, position %u%s%s", heads, position,
                       words[static_cast<int>(scores)], words_for(way));
  const unsigned width = heads * head_width;
  const harness::Halves keys(trial, "cache.keys", position + 1, width);
  const harness::Halves values(trial, "cache.values", position + 1, width, 4);
  const auto query = trial.input("query", query_for(scores, keys, position));
  const harness::MovingCursor cursor(trial, way, {50'256, position});
  const auto y = trial.output<float>("y", width);

  const auto step = [&](cudaStream_t stream) {
    attend_cached(query.data(), {keys.data(), values.data()}, cursor.data(), y.data(), heads,
                  stream);
  };
  harness::run_step(trial, way, step, [&] {
    y.storage().restore();
    cursor.move_to_goal();
  });

  trial.expect_near(y, attention(query.initial(), keys, values, position + 1),
                    harness::step_tolerance);
  expect_unchanged(query, keys.array(), values.array());
  cursor.expect_unchanged();
}

static void rehearse_position(unsigned heads, unsigned position) {
  harness::Rehearsal huge("heads = %u, position %u", heads, position);
  huge.allow_one_block();
  huge.run([&] {
    const unsigned width = heads * head_width;
    const unsigned cached = (position + 1) * width;
    attend_cached(
        rehearsed_vector(huge, "query", width),
        {huge.partial<half>("cache.keys", cached), huge.partial<half>("cache.values", cached)},
        huge.values("cursor", std::vector<Cursor>{{0, position}}), huge.output<float>("y", width),
        heads, nullptr);
  });
}

CHECK_CASE("any position") {
  for (const unsigned position : {0, 1, 32, 64, 256, 1023}) try_position(1, position);
}

CHECK_CASE("many heads") {
  try_position(2, 6);
  try_position(25, 4);
  try_position(12, 40);
  rehearse_position(12, 1023);
}

CHECK_CASE("extreme scores") {
  try_position(2, 1, Scores::far_below_zero);
  try_position(2, 70, Scores::huge);
}

CHECK_CASE("follows the cursor") {
  try_position(12, 9, Scores::ordinary, Way::in_a_graph);
  try_position(2, 1023, Scores::ordinary, Way::in_a_graph);
}

CHECK_TIMING { try_position(12, 1023); }
